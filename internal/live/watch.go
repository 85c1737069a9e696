package live

import "time"

// idleFactor is how many times longer the session waits than its last look at the disk took.
const idleFactor = 50

// Look has the disk compared with what the session has read, without waiting for the next poll.
func (s *Session) Look() {
	select {
	case s.look <- struct{}{}:
	default:
	}
}

// watch polls. Several editors report no change but their own, and the systems' own notices need a
// descriptor for each folder or file, of which a large repository has more than the usual limits allow.
func (s *Session) watch() {
	for wait := s.opts.Poll; ; {
		select {
		case <-s.ctx.Done():
			return
		case <-s.look:
		case <-time.After(wait):
		}
		// Only this goroutine sets s.disk once the session has started.
		started := time.Now()
		if disk := s.disk.Refresh(s.ctx); disk != s.disk {
			s.change(func() { s.disk = disk })
		}
		wait = min(max(s.opts.Poll, idleFactor*time.Since(started)), maxPolls*s.opts.Poll)
	}
}

// maxPolls bounds the wait, in times Options.Poll, after a look that a busy machine made slow.
const maxPolls = 10
