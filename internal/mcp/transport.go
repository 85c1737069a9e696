package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxMessage is the most bytes in one message.
const maxMessage = 1 << 20

// newTransport returns the SDK's transport, behind a filter that answers each malformed line with an
// error. The SDK itself would close the connection. ended is called when there is no more to read.
func newTransport(in io.Reader, out io.Writer, ended func(), warn func(string)) sdk.Transport {
	shared := &sharedWriter{out: out}
	messages, wellFormed := io.Pipe()
	go func() {
		defer ended()
		wellFormed.CloseWithError(filter(in, wellFormed, func(fault *jsonrpc.Error) error {
			warn(fault.Message)
			return json.NewEncoder(shared).Encode(refusal{Version: "2.0", Error: fault})
		}))
	}()
	return &sdk.IOTransport{Reader: messages, Writer: shared}
}

// refusal is the response to a message whose id could not be read.
type refusal struct {
	Version string         `json:"jsonrpc"`
	ID      *int           `json:"id"`
	Error   *jsonrpc.Error `json:"error"`
}

// filter copies the lines that are messages, and refuses the others.
func filter(in io.Reader, to io.Writer, refuse func(*jsonrpc.Error) error) error {
	lines := bufio.NewReaderSize(in, maxMessage)
	for {
		line, readErr := lines.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		var fault *jsonrpc.Error
		if errors.Is(readErr, bufio.ErrBufferFull) {
			message := fmt.Sprintf("the message is past the limit of %d MiB", maxMessage>>20)
			fault = &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: message}
			for errors.Is(readErr, bufio.ErrBufferFull) {
				_, readErr = lines.ReadSlice('\n')
			}
		} else if len(line) > 0 {
			fault = faultOf(line)
		}
		var err error
		if fault != nil {
			err = refuse(fault)
		} else if len(line) > 0 {
			_, err = fmt.Fprintf(to, "%s\n", line)
		}
		if err := cmp.Or(err, readErr); err != nil {
			return err
		}
	}
}

func faultOf(line []byte) *jsonrpc.Error {
	if !json.Valid(line) {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the message is not JSON"}
	}
	if _, err := jsonrpc.DecodeMessage(line); err != nil {
		message := clip("the message is not one JSON-RPC 2.0 request: " + err.Error())
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: message}
	}
	return nil
}

// sharedWriter keeps whole writes apart, and leaves its stream open.
type sharedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(data)
}

func (w *sharedWriter) Close() error { return nil }
