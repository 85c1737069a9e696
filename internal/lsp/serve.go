// Package lsp is the language server. It speaks the protocol, and leaves what to run and when to package live.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"adrcheck/internal/engine"
	"adrcheck/internal/live"
)

// Options is what a server needs of the world.
type Options struct {
	// Workspace opens the workspace around the editor's folder, which is "" if the editor names none.
	Workspace func(folder string) (*engine.Workspace, error)
	Version   string
	// Exec starts tests and commands at first and after each save.
	Exec bool
	// Secrets are hidden in all that is sent.
	Secrets []string
	// Pause and Poll are those of live.Options.
	Pause, Poll time.Duration
	// Warn is told of trouble with the connection.
	Warn func(message string)
}

// ErrNoShutdown is the end of a client that said "exit" without "shutdown".
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

type server struct {
	protocol.UnimplementedServer
	opts   Options
	client protocol.Client
	// ctx ends when the server does, which exit brings about.
	ctx  context.Context
	exit context.CancelCauseFunc

	// These are set by Initialize, before any other message is handled.
	session *live.Session
	files   files
	editor  editor
	// ready is closed once the editor may be sent diagnostics.
	ready     chan struct{}
	readyOnce sync.Once
	// shutDown is used by the reading goroutine alone.
	shutDown bool

	published published
	actions   actionCache
}

// Serve answers one editor until it says "exit", its input ends or ctx does. It leaves no program running.
// in must give up when ctx ends, or be closed by its Close.
func Serve(ctx context.Context, in io.ReadCloser, out io.Writer, opts Options) error {
	s := &server{opts: opts, ready: make(chan struct{})}
	s.ctx, s.exit = context.WithCancelCause(ctx)
	defer s.exit(nil)
	conn := jsonrpc2.NewConn(newStream(in, out, func() { s.exit(nil) }, opts.Warn), jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(conn)
	conn.Go(s.ctx, s.survive(protocol.CancelHandler(s.order(protocol.ServerHandler(s, nil)))))
	select {
	case <-conn.Done():
	case <-s.ctx.Done():
	}
	s.exit(nil)
	_ = in.Close() // only to end the reading
	<-conn.Done()
	var err error
	if s.session != nil {
		err = s.session.Close()
	}
	if cause := context.Cause(s.ctx); errors.Is(cause, ErrNoShutdown) {
		return cause
	}
	return errors.Join(conn.Err(), err)
}

// These are the keys of a request's context.
type (
	viewKey    struct{}
	releaseKey struct{}
)

// viewOf returns the project as it was when a request came.
func viewOf(ctx context.Context) *live.View { return ctx.Value(viewKey{}).(*live.View) }

// order holds messages to the protocol's life cycle. Notifications are handled in their order, and
// requests beside them, each on the text that it was made for.
func (s *server) order(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		switch method := req.Method(); {
		case method == protocol.MethodExit:
		case s.shutDown:
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "%s came after shutdown", method)
		case method == protocol.MethodInitialize:
			if s.session != nil {
				return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the server is initialized already")
			}
		case s.session == nil:
			return nil, jsonrpc2.Errorf(jsonrpc2.ServerNotInitialized, "%s came before initialize", method)
		case method == protocol.MethodShutdown:
		default:
			s.readyOnce.Do(func() { close(s.ready) })
			if req.IsCall() {
				ctx = context.WithValue(ctx, viewKey{}, s.session.View())
				ctx.Value(releaseKey{}).(func())()
			}
		}
		result, err := next(ctx, req)
		if ctx.Err() != nil && req.IsCall() {
			return nil, protocol.ErrRequestCancelled
		}
		return result, err
	}
}

// survive keeps a faulty notification, or a bug, from closing the connection, as the library would have it.
func (s *server) survive(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v", cause)
			}
			if err == nil || req.IsCall() {
				return
			}
			// The protocol lets a server ignore the notifications that it does not know.
			if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
				s.log(protocol.MessageTypeError, fmt.Sprintf("%s is ignored: %v", req.Method(), err))
			}
			err = nil
		}()
		// The library reuses a request's context when its handler returns, and a context that was derived
		// from it can then crash the process. So handlers get one of the server's own.
		result, err = next(context.WithValue(s.ctx, releaseKey{}, func() { jsonrpc2.Async(ctx) }), req)
		// The message was JSON, so it is its parameters that are wrong.
		if errors.Is(err, jsonrpc2.ErrParse) {
			err = jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
		}
		return result, err
	}
}

// log writes to the editor's log. If that fails the connection is ending, and Serve says why.
func (s *server) log(level protocol.MessageType, message string) {
	_ = s.client.LogMessage(s.ctx, &protocol.LogMessageParams{Type: level, Message: s.safe(message)})
}
