package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
)

// saveEvery is how often the node looks for something new to save.
const saveEvery = 2 * time.Second

// keeper holds the memory file.
type keeper struct {
	file    *memory.File // nil if nothing is kept
	opening condition    // how the start went
	failure atomic.Pointer[condition]

	saving sync.Mutex
	saved  uint64 // the circuit's revision in the file
}

// condition is a diagnostic level and its reason.
type condition struct {
	Level   uint8
	Message string
}

// newKeeper gives the circuit its memory. A file that the user named must be usable, and no file
// may be shared; otherwise the node runs on, and says what is wrong.
func newKeeper(c *circuit.Circuit, p params.Params, node string, log *slog.Logger) (*keeper, error) {
	if !p.MemoryPersist {
		return &keeper{opening: condition{msgs.DiagnosticOK, "not kept, since memory.persist is false"}}, nil
	}
	k := &keeper{}
	err := k.open(c, cmp.Or(p.MemoryFile, memory.DefaultPath(node)))
	if err != nil {
		if errors.Is(err, memory.ErrInUse) || p.MemoryFile != "" && !errors.Is(err, syscall.ENOSPC) {
			return nil, err
		}
		k.opening = condition{msgs.DiagnosticError, fmt.Sprintf("nothing learned will be kept: %v; mend that or set memory.file, and restart", err)}
	}
	if k.opening.Level != msgs.DiagnosticOK {
		log.Error(k.opening.Message)
	}
	k.saved = c.Revision()
	return k, nil
}

func (k *keeper) open(c *circuit.Circuit, path string) error {
	file, err := memory.Open(path)
	if err != nil {
		return err
	}
	k.opening = condition{msgs.DiagnosticOK, "kept in " + file.Path}
	contents, err := file.Load()
	if err == nil {
		err = c.Remember(contents)
	}
	if fault := err; errors.Is(fault, memory.ErrUnusable) {
		var aside string
		aside, err = file.SetAside()
		k.opening = condition{msgs.DiagnosticWarn, fmt.Sprintf(
			"%v; it was set aside as %s and the node started afresh. To go back, stop the node and copy a backup to %s; a newer file needs the release that wrote it",
			fault, aside, file.Path)}
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	k.file = file
	return nil
}

func (k *keeper) state() condition { return *cmp.Or(k.failure.Load(), &k.opening) }

func (k *keeper) close() error {
	if k.file == nil {
		return nil
	}
	return k.file.Close()
}

// Save writes the memory file now.
func (n *Node) Save() error { return n.save(true) }

// Forget drops every conditioned fear and taught association, from the file too.
func (n *Node) Forget() error {
	err := n.exclusively(func() error {
		n.circuit.Forget()
		return nil
	})
	if err != nil || n.keeper.file == nil {
		return err
	}
	return n.Save()
}

// keep saves soon after anything is learned.
func (n *Node) keep(ctx context.Context) {
	if n.keeper.file == nil {
		return
	}
	every(ctx, saveEvery, func() {
		if err := n.save(false); err != nil {
			n.warner.Warnf("%v", err)
		}
	})
}

func (n *Node) save(evenUnchanged bool) error {
	k := n.keeper
	if k.file == nil {
		return errors.New("memory: " + k.opening.Message)
	}
	k.saving.Lock()
	defer k.saving.Unlock()

	var c *circuit.Circuit // set if a save is due
	var contents memory.Contents
	var revision uint64
	err := n.exclusively(func() (err error) {
		if revision = n.circuit.Revision(); evenUnchanged || revision != k.saved {
			c = n.circuit
			contents.Fears, err = c.Fears()
		}
		return err
	})
	if err != nil || c == nil {
		return err
	}
	if contents.Lessons, err = c.Lessons(); err == nil {
		err = k.file.Save(contents)
	}
	if err != nil {
		err = fmt.Errorf("the memory was not saved, and its last save stands: %w", err)
		k.failure.Store(&condition{msgs.DiagnosticError, err.Error()})
		return err
	}
	k.saved = revision
	k.failure.Store(nil)
	return nil
}
