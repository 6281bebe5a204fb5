package replay

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"time"

	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/recording"
)

// standardOutput stands for it in place of a file's name.
const standardOutput = "-"

// output is somewhere that a replay leaves its results.
type output interface {
	write(e recording.Event, r circuit.Response) error
	close() error
}

// openOutputs begins with the memory, so that no file is emptied for a replay that cannot start.
func (p *player) openOutputs() error {
	for _, wanted := range []struct {
		path string
		open func() (output, error)
	}{{p.Memory, p.openMemory}, {p.Out, p.openBag}, {p.JSONL, p.openLines}} {
		if wanted.path == "" {
			continue
		}
		o, err := wanted.open()
		if err != nil {
			return err
		}
		p.outputs = append(p.outputs, o)
	}
	return nil
}

// create opens a buffered file, and returns with it the function that flushes and closes it.
func (p *player) create(name string) (io.Writer, func() error, error) {
	if name == standardOutput {
		return p.Stdout, func() error { return nil }, nil
	}
	file, err := os.Create(name)
	if err != nil {
		return nil, nil, err
	}
	buffered := bufio.NewWriter(file)
	return buffered, func() error { return cmp.Or(buffered.Flush(), file.Close()) }, nil
}

// lines writes a JSON line for each frame.
type lines struct {
	encoder *json.Encoder
	finish  func() error
}

func (p *player) openLines() (output, error) {
	out, finish, err := p.create(p.JSONL)
	return lines{json.NewEncoder(out), finish}, err
}

func (l lines) write(e recording.Event, r circuit.Response) error {
	return l.encoder.Encode(struct {
		circuit.Response
		Name string `json:"name,omitempty"`
	}{r, e.Name})
}

func (l lines) close() error { return l.finish() }

// recorder writes the messages that the live node would have published.
type recorder struct {
	bag     *bag.Writer
	finish  func() error
	node    string
	profile *head.Profile
	motors  *head.Motors
	emotion string
	now     time.Duration
}

func (p *player) openBag() (output, error) {
	out, finish, err := p.create(p.Out)
	if err != nil {
		return nil, err
	}
	writer, err := bag.NewWriter(out)
	if err != nil {
		return nil, cmp.Or(err, finish())
	}
	profile := p.circuit.Profile()
	return &recorder{bag: writer, finish: finish, node: p.Node, profile: profile, motors: head.NewMotors(profile)}, nil
}

func (o *recorder) write(e recording.Event, r circuit.Response) (err error) {
	publish := func(topic string, m msgs.Message) {
		if err == nil {
			err = o.bag.Write(o.resolve(topic), e.Time, m)
		}
	}
	affect := r.Affect(e.Header)
	publish("~/fear", &msgs.Float32{Data: r.Fear})
	if affect.Emotion != o.emotion {
		o.emotion = affect.Emotion
		publish("~/emotion", &msgs.String{Data: o.emotion})
	}
	publish("~/affect", affect)
	o.now = max(o.now, e.Time)
	for _, command := range o.motors.Command(r.Joints.Positions, o.now) {
		publish(o.profile.Outputs[command.Output].Topic, command.Message)
	}
	return err
}

func (o *recorder) resolve(topic string) string {
	if private, found := strings.CutPrefix(topic, "~"); found {
		return path.Join(o.node, private)
	}
	if path.IsAbs(topic) {
		return topic
	}
	return path.Join(path.Dir(o.node), topic)
}

func (o *recorder) close() error { return cmp.Or(o.bag.Close(), o.finish()) }

// keeper saves what the circuit has learned, if that is anything.
type keeper struct {
	file     *memory.File
	circuit  *circuit.Circuit
	revision uint64
	isNew    bool
}

func (p *player) openMemory() (output, error) {
	file, err := memory.Open(p.Memory)
	if err != nil {
		return nil, err
	}
	contents, err := file.Load()
	if err == nil {
		if err = p.circuit.Remember(contents); err != nil {
			err = fmt.Errorf("%s: %w", p.Memory, err)
		}
	}
	if err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	_, missing := os.Stat(file.Path)
	return keeper{file, p.circuit, p.circuit.Revision(), missing != nil}, nil
}

func (keeper) write(recording.Event, circuit.Response) error { return nil }

func (k keeper) close() error {
	defer k.file.Close()
	if k.circuit.Revision() == k.revision && !k.isNew {
		return nil
	}
	contents, err := k.circuit.Memory()
	if err != nil {
		return err
	}
	return k.file.Save(contents)
}
