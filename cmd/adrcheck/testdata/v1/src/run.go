package run

import "os"

func stop() { os.Exit(1) }
