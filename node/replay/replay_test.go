package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
)

const (
	camera = "/camera/image_raw"
	start  = 1_700_000_000 * time.Second
	period = 40 * time.Millisecond
)

// line is the part of a replay line that the tests look at.
type line struct {
	Frame, Camera int
	Stamp, Fear   float64
	Name          string
	Faces         []struct{ Emotion string }
	Joints        map[string]float64
}

type result struct {
	stdout, stderr string
	lines          []line
}

func run(t *testing.T, options Options) (r result, err error) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	options.Node, options.Stdout, options.Stderr = "/limbic", &stdout, &stderr
	if options.JSONL == "" {
		options.JSONL = standardOutput
	}
	err = Run(t.Context(), options)
	r.stdout, r.stderr = stdout.String(), stderr.String()
	for text := range strings.Lines(r.stdout) {
		var l line
		require.NoError(t, json.Unmarshal([]byte(text), &l))
		r.lines = append(r.lines, l)
	}
	return r, err
}

type sent struct {
	topic   string
	message msgs.Message
}

// frames is a still, striped scene.
func frames(topic string, count, width int) []sent {
	m := &msgs.Image{Width: uint32(width), Height: 48, Step: uint32(width), Encoding: "mono8", Data: make([]byte, width*48)}
	for i := range m.Data {
		m.Data[i] = byte(i % width / 8 % 2 * 200)
	}
	return slices.Repeat([]sent{{topic, m}}, count)
}

// bagOf records one message each period. Images are stamped a second before they are recorded.
func bagOf(t *testing.T, parts ...[]sent) string {
	var file bytes.Buffer
	w, err := bag.NewWriter(&file)
	require.NoError(t, err)
	for i, s := range slices.Concat(parts...) {
		at := start + time.Duration(i)*period
		if m, ok := s.message.(*msgs.Image); ok {
			m.Header = msgs.Header{Stamp: msgs.NewTime(at - time.Second), FrameID: "eye"}
		}
		require.NoError(t, w.Write(s.topic, at, s.message))
	}
	require.NoError(t, w.Close())
	return writeFile(t, "in.mcap", file.Bytes())
}

func writeFile(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestAVideoShowsItsFaceAndMovesTheJointsTheSameOnEveryRun(t *testing.T) {
	options := Options{Input: testenv.Shared(t, "data/video/single_face.mp4")}
	first, err := run(t, options)
	require.NoError(t, err)
	require.Len(t, first.lines, 72)
	assert.Len(t, first.lines[40].Faces, 1)
	assert.NotEqual(t, first.lines[0].Joints, first.lines[60].Joints)
	assert.Contains(t, first.stderr, "72 played, 0 skipped")
	second, err := run(t, options)
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestAPhotoGivesOneSettledLine(t *testing.T) {
	video, err := gocv.VideoCaptureFile(testenv.Shared(t, "data/video/single_face.mp4"))
	require.NoError(t, err)
	defer video.Close()
	smile, photo := gocv.NewMat(), filepath.Join(t.TempDir(), "smile.jpg")
	defer smile.Close()
	require.NoError(t, video.Grab(40))
	require.True(t, video.Read(&smile) && gocv.IMWrite(photo, smile))

	r, err := run(t, Options{Input: photo})
	require.NoError(t, err)
	require.Len(t, r.lines, 1)
	assert.Contains(t, r.stdout, `{"frame":0,`)
	assert.Equal(t, "smile.jpg", r.lines[0].Name)
	assert.Contains(t, r.stderr, "emotion: excitement 100%")
}

func TestBadMessagesAreSkippedCountedAndNamedOnce(t *testing.T) {
	bad := slices.Repeat([]sent{{camera, &msgs.Image{Width: 1, Height: 1, Encoding: "foo"}}}, 5)
	r, err := run(t, Options{Input: bagOf(t, frames(camera, 2, 64), bad, frames(camera, 2, 96), []sent{
		{"/limbic/stimulus", &msgs.Float32{Data: float32(math.NaN())}}, {"/limbic/teach", &msgs.String{Data: "glee"}},
	})})
	require.NoError(t, err)
	assert.Len(t, r.lines, 4, "also across a change of resolution")
	assert.Equal(t, 1, strings.Count(r.stderr, `unknown encoding "foo"`))
	for _, want := range []string{"4 played, 5 skipped", "NaN", "glee", "messages played, 2 skipped"} {
		assert.Contains(t, r.stderr, want)
	}
	_, err = run(t, Options{Input: bagOf(t, bad)})
	assert.ErrorContains(t, err, `no frame could be used (5 skipped): /camera/image_raw: unknown encoding "foo"`)
}

func TestTheOutputBagHoldsTheNodesTopics(t *testing.T) {
	hurt := []sent{{"/robot/limbic/stimulus", &msgs.Float32{Data: 1}}}
	out := filepath.Join(t.TempDir(), "out.mcap")
	r, err := run(t, Options{Input: bagOf(t, frames(camera, 10, 64), hurt, frames(camera, 20, 64)), Out: out})
	require.NoError(t, err)
	assert.InDelta(t, (start - time.Second).Seconds(), r.lines[0].Stamp, 1e-6)
	assert.Greater(t, r.lines[11].Fear, r.lines[9].Fear+0.3, "the stimulus is replayed")

	b, err := bag.Open(out, func(text string) { t.Error(text) })
	require.NoError(t, err)
	defer b.Close()
	topics := map[string]bag.Topic{}
	for _, topic := range b.Topics() {
		topics[topic.Name] = topic
	}
	assert.Equal(t, 30, topics["/limbic/fear"].Count)
	assert.InDelta(t, 3, topics["/limbic/emotion"].Count, 1, "on change only")
	assert.Positive(t, topics["/face_controller/joint_trajectory"].Count)
	i := 0
	for record := range b.Records(topics["/limbic/affect"]) {
		var affect msgs.Affect
		require.NoError(t, record.Unmarshal(&affect))
		assert.Equal(t, msgs.Header{Stamp: msgs.NewTime(record.Time - time.Second), FrameID: "eye"}, affect.Header)
		assert.InDelta(t, r.lines[i].Fear, affect.Fear, 1e-6)
		i++
	}
	assert.Equal(t, 30, i)
}

func TestSeveralCamerasByFlagOrByParameter(t *testing.T) {
	input := bagOf(t, frames("/left", 1, 64), frames("/right", 1, 96))
	file := writeFile(t, "robot.yaml", []byte("limbic:\n  ros__parameters:\n    image_topics: [right, left]\n"))
	for _, options := range []Options{{Topics: []string{"/right", "/left"}}, {ParamsFiles: []string{file}}} {
		options.Input = input
		r, err := run(t, options)
		require.NoError(t, err)
		require.Len(t, r.lines, 2)
		assert.Equal(t, []int{1, 0}, []int{r.lines[0].Camera, r.lines[1].Camera})
	}
	_, err := run(t, Options{Input: input, Assignments: []string{"fear.lerning:=false"}})
	assert.ErrorContains(t, err, "did you mean fear.learning")
}

func TestMemoryIsTouchedOnlyWhenGiven(t *testing.T) {
	input := bagOf(t, frames(camera, 5, 64), []sent{{"/limbic/teach", &msgs.String{Data: "stress"}}})
	path := filepath.Join(t.TempDir(), "robot.memory")
	_, err := run(t, Options{Input: input, Assignments: []string{"memory.file:=" + path}})
	require.NoError(t, err)
	assert.NoFileExists(t, path)

	lessons := func(input string) []byte {
		_, err := run(t, Options{Input: input, Memory: path})
		require.NoError(t, err)
		contents, err := memory.Read(path)
		require.NoError(t, err)
		return contents.Lessons
	}
	plain := bagOf(t, frames(camera, 5, 64))
	blank, taught := lessons(plain), lessons(input)
	assert.NotEqual(t, blank, taught)
	assert.Equal(t, taught, lessons(plain))

	damaged, out := writeFile(t, "damaged.memory", []byte("junk")), writeFile(t, "out.jsonl", []byte("kept"))
	_, err = run(t, Options{Input: input, Memory: damaged, JSONL: out})
	require.ErrorIs(t, err, memory.ErrUnusable)
	for path, want := range map[string]string{damaged: "junk", out: "kept"} {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
	}
}

func TestAnOutputNeverOverwritesAnInput(t *testing.T) {
	input := bagOf(t, frames(camera, 1, 64))
	before, err := os.ReadFile(input)
	require.NoError(t, err)
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	photo, file := writeFile(t, "1.png", picture.Bytes()), writeFile(t, "p.yaml", []byte("/**: {ros__parameters: {seed: 2}}"))
	elsewhere := t.TempDir()
	soft, hard, fresh := filepath.Join(elsewhere, "soft"), filepath.Join(elsewhere, "hard"), filepath.Join(elsewhere, "fresh")
	require.NoError(t, os.Symlink(input, soft))
	require.NoError(t, os.Link(input, hard))

	for _, options := range []Options{
		{Input: input, Out: input},
		{Input: input, JSONL: soft},
		{Input: input, Memory: hard},
		{Input: filepath.Dir(input), Out: input},
		{Input: filepath.Dir(photo), JSONL: photo},
		{Input: input, ParamsFiles: []string{file}, JSONL: file},
		{Input: input, Out: fresh, JSONL: elsewhere + "/./fresh"},
	} {
		_, err := run(t, options)
		assert.ErrorContains(t, err, "would overwrite", "%+v", options)
	}
	after, err := os.ReadFile(input)
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestAFullDiskIsAnError(t *testing.T) {
	_, err := run(t, Options{Input: bagOf(t, frames(camera, 1, 64)), Out: "/dev/full"})
	assert.ErrorContains(t, err, "no space left")
}

// interrupter ends a context when it is first written to.
type interrupter func()

func (stop interrupter) Write(data []byte) (int, error) {
	stop()
	return len(data), nil
}

func TestAnInterruptedReplayLeavesAWholeBag(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	out := filepath.Join(t.TempDir(), "out.mcap")
	err := Run(ctx, Options{Input: bagOf(t, frames(camera, 5, 64)), Node: "robot/limbic", Out: out, JSONL: standardOutput, Stdout: interrupter(stop)})
	assert.EqualError(t, err, "interrupted at frame 1")
	b, err := bag.Open(out, func(text string) { t.Error(text) })
	require.NoError(t, err)
	defer b.Close()
	assert.Contains(t, b.Topics(), bag.Topic{Name: "/robot/limbic/fear", Type: "std_msgs/msg/Float32", Count: 1})
}
