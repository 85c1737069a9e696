package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxMessage is the most bytes in one message: a file at the size limit, with room for its escapes.
const maxMessage = 128 << 20

// stream is the library's, but reads on after a malformed message, where that one gives up.
type stream struct {
	jsonrpc2.Stream
	in     *bufio.Reader
	length *regexp.Regexp
	ended  func()
	warn   func(string)
}

// newStream returns a stream that calls ended when there is no more to read.
func newStream(in io.ReadCloser, out io.Writer, ended func(), warn func(string)) *stream {
	both := struct {
		io.ReadCloser
		io.Writer
	}{in, out}
	return &stream{
		Stream: jsonrpc2.NewStream(both), in: bufio.NewReader(in), ended: ended, warn: warn,
		// After a body that was longer than it said, the next header does not start a line.
		length: regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,18})\s*$`),
	}
}

// Read returns the next message that is one, and answers the others with an error.
func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readBody()
		fault, malformed := errors.AsType[*jsonrpc2.Error](err)
		if err == nil {
			message, err := jsonrpc2.DecodeMessage(body)
			if err == nil {
				return message, int64(len(body)), nil
			}
			if fault = jsonrpc2.Errorf(jsonrpc2.ParseError, "the message is not JSON"); json.Valid(body) {
				fault = jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the message is no JSON-RPC 2.0 request: %v", err)
			}
		} else if !malformed {
			s.ended()
			return nil, 0, err
		}
		s.warn(fault.Message)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, fault)); err != nil {
			return nil, 0, err
		}
	}
}

// readBody returns a *jsonrpc2.Error for a fault after which reading can go on.
func (s *stream) readBody() ([]byte, error) {
	length, err := s.readHeader()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	sink := io.Writer(&body)
	if length > maxMessage {
		sink = io.Discard
	}
	if _, err := io.CopyN(sink, s.in, length); err != nil {
		return nil, err
	}
	if length > maxMessage {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the message is past the limit of %d MiB", maxMessage>>20)
	}
	return body.Bytes(), nil
}

func (s *stream) readHeader() (length int64, err error) {
	length = -1
	for lines := 0; ; {
		line, err := s.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		switch match := s.length.FindSubmatch(line); {
		case match != nil:
			length, _ = strconv.ParseInt(string(match[1]), 10, 64) // 18 digits fit
		case len(bytes.TrimSpace(line)) > 0:
			lines++
		case length >= 0:
			return length, nil
		case lines > 0:
			return 0, jsonrpc2.Errorf(jsonrpc2.ParseError, "the message's header has no valid Content-Length")
		}
	}
}

// codec encodes the protocol's unions, as the library's own server does.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) {
	data, err := protocol.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("cannot encode %T: %w", value, err)
	}
	return data, nil
}

func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
