package walk

import (
	"context"
	"time"
)

// Expired is ctx.Err, but also looks at the clock. Under js/wasm nothing interrupts
// a busy goroutine, so a context's timer may never get to fire.
func Expired(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	deadline, ok := ctx.Deadline()
	if ok && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return nil
}

// Within is context.WithTimeout, but a limit of 0 is none.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, limit)
}

// A Mutex is one that nobody waits for past the end of their context.
type Mutex chan struct{}

// NewMutex returns one that is not held.
func NewMutex() Mutex { return make(Mutex, 1) }

// Lock takes the mutex. If it has to wait and ctx ends first, it returns the error of ctx.
func (m Mutex) Lock(ctx context.Context) error {
	// A select with both cases ready would pick one at random.
	select {
	case m <- struct{}{}:
		return nil
	default:
	}
	select {
	case m <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Unlock gives the mutex back.
func (m Mutex) Unlock() { <-m }
