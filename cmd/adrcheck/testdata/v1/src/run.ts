import { spawnSync } from 'node:child_process'

spawnSync('ls', ['-l'], { cwd: '/' }) // FIXME
