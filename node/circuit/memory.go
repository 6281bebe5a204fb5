package circuit

import (
	"errors"
	"fmt"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/memory"
)

// Revision grows whenever the circuit has learned something worth saving.
func (c *Circuit) Revision() uint64 { return c.threat.Revision() + c.slow.lessons.Load() }

// Learned counts the things that are feared, and the lessons for each category.
func (c *Circuit) Learned() (feared int, lessons [emotion.Count]int) {
	c.slow.working.Lock()
	defer c.slow.working.Unlock()
	return len(c.threat.Feared()), c.appraiser.Lessons()
}

// Fears encodes the conditioned fears.
func (c *Circuit) Fears() ([]byte, error) { return c.threat.MarshalBinary() }

// Lessons encodes the taught associations. Any goroutine may call it.
func (c *Circuit) Lessons() ([]byte, error) {
	c.slow.working.Lock()
	defer c.slow.working.Unlock()
	return c.appraiser.MarshalBinary()
}

// Memory encodes all that the circuit has learned.
func (c *Circuit) Memory() (memory.Contents, error) {
	fears, fearsErr := c.Fears()
	lessons, lessonsErr := c.Lessons()
	return memory.Contents{Fears: fears, Lessons: lessons}, errors.Join(fearsErr, lessonsErr)
}

// Remember gives a new circuit what an earlier one learned: all of it or, with memory.ErrUnusable, none.
func (c *Circuit) Remember(contents memory.Contents) (err error) {
	if len(contents.Fears) > 0 {
		err = c.threat.UnmarshalBinary(contents.Fears)
	}
	if err == nil && len(contents.Lessons) > 0 {
		err = c.appraiser.UnmarshalBinary(contents.Lessons)
	}
	if err != nil {
		c.Forget()
		return fmt.Errorf("%w: %w", memory.ErrUnusable, err)
	}
	return nil
}

// Forget drops every conditioned fear and taught association.
func (c *Circuit) Forget() {
	c.threat.Forget()
	c.slow.working.Lock()
	defer c.slow.working.Unlock()
	c.appraiser.Forget()
	c.slow.lessons.Add(1)
}
