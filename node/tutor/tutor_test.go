package tutor

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/experiment/robot"
	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/node/params"
)

func newTutor() (t *Tutor, stdout, stderr *bytes.Buffer) {
	stdout, stderr = new(bytes.Buffer), new(bytes.Buffer)
	return &Tutor{Params: params.Default(), Stdout: stdout, Stderr: stderr}, stdout, stderr
}

func save(t *testing.T, picture image.Image, path ...string) {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, picture))
	require.NoError(t, os.MkdirAll(filepath.Join(path[:len(path)-1]...), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(path...), file.Bytes(), 0o644))
}

// trained returns a tutor that uses the model which the given one trains.
func trained(t *testing.T, tutor Tutor, input string, fresh bool) *Tutor {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.model")
	require.NoError(t, tutor.Train(t.Context(), []string{input}, path, fresh))
	tutor.Params.AmygdalaModel = path
	return &tutor
}

// accuracy is that of the fused route.
func accuracy(t *testing.T, tutor *Tutor, input string) float64 {
	t.Helper()
	report, err := tutor.Evaluate(t.Context(), []string{input}, "val")
	require.NoError(t, err)
	t.Logf("fast %s; slow %s; fused %s", &report[0], &report[1], &report[3])
	return report[3].Accuracy
}

// robotFolders splits the paper's robot into poses to train on and others.
func robotFolders(t *testing.T) (practice, exam string) {
	practice, exam = t.TempDir(), t.TempDir()
	for i, pose := range rand.New(rand.NewPCG(1, 1)).Perm(robot.Poses) {
		root := practice
		if i%4 == 0 {
			root = exam
		}
		save(t, robot.Draw(pose, image.Point{}), root, robot.Label(pose).String(), fmt.Sprint(pose, ".png"))
	}
	return practice, exam
}

func TestASmallFolderRefinesTheModelAndSparesVal(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: reads the whole val split")
	}
	ferPlus := testenv.Shared(t, "data/faces")
	faces, err := dataset.FERPlus(ferPlus, "train")
	require.NoError(t, err)
	ordinary, lopsided := t.TempDir(), t.TempDir()
	for i, face := range faces[:150] {
		crop := &image.Gray{Pix: face.Pixels, Stride: dataset.Side, Rect: image.Rect(0, 0, dataset.Side, dataset.Side)}
		save(t, crop, ordinary, face.Category.String(), fmt.Sprint(i, ".png"))
		if i < 20 { // one category, and wrong for most of these faces
			save(t, crop, lopsided, "depression", fmt.Sprint(i, ".png"))
		}
	}
	tutor, _, _ := newTutor()
	before := accuracy(t, tutor, ferPlus)
	for _, folder := range []string{ordinary, lopsided} {
		refined := trained(t, *tutor, folder, false)
		assert.GreaterOrEqual(t, accuracy(t, refined, folder), 0.95)
		assert.Greater(t, accuracy(t, refined, ferPlus), before-0.01)
	}
}

func TestAFreshModelLearnsARobotsFace(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: trains both routes from nothing")
	}
	practice, exam := robotFolders(t)
	tutor, _, _ := newTutor()
	tutor.Params.FaceDetector = "none"
	assert.Less(t, accuracy(t, tutor, exam), 0.5)
	assert.Greater(t, accuracy(t, trained(t, *tutor, practice, true), exam), 0.6)
}

// lessonBag shows two things in turn, each time at another place, and teaches each showing.
func lessonBag(t *testing.T, seed uint64) string {
	path := filepath.Join(t.TempDir(), "lessons.mcap")
	var file bytes.Buffer
	writer, err := bag.NewWriter(&file)
	require.NoError(t, err)
	room, camera, random := scene.NewRoom(seed), scene.NewCamera(320, 240, seed), rand.New(rand.NewPCG(seed, 1))
	defer camera.Close()
	now := time.Second
	film := func(frames int, props ...scene.Prop) {
		for range frames {
			now += time.Second / 15
			require.NoError(t, writer.Write("/camera/image_raw", now, camera.Image(room.With(props...))))
		}
	}
	film(15)
	for showing := range uint64(10) {
		film(4, scene.NewThing(scene.RandomLook(showing%2)).At(0.3+0.4*random.Float64(), 0.5, 0.2+0.1*random.Float64()))
		require.NoError(t, writer.Write("/limbic/teach", now+1, &msgs.String{Data: []string{"stress", "excitement"}[showing%2]}))
		film(4)
	}
	require.NoError(t, writer.Write("/limbic/teach", now+1, &msgs.String{Data: "boredom"}))
	require.NoError(t, writer.Close())
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o644))
	return path
}

func TestABagsLessonsHoldInAnotherRoom(t *testing.T) {
	tutor, stdout, stderr := newTutor()
	taught := trained(t, *tutor, lessonBag(t, 1), false)
	assert.Contains(t, stdout.String(), "10 examples: 5 excitement, 0 calm, 0 depression, 5 stress")
	assert.Contains(t, stderr.String(), `"boredom" is not a category`)
	assert.GreaterOrEqual(t, accuracy(t, taught, lessonBag(t, 2)), 0.9)
}

// The file was trained on the first room's lesson bag. Every later release must open it.
func TestAVersion1ModelOpensWhole(t *testing.T) {
	tutor, _, _ := newTutor()
	tutor.Params.AmygdalaModel = "testdata/version1.model"
	assert.GreaterOrEqual(t, accuracy(t, tutor, lessonBag(t, 2)), 0.9)
}

func TestClassifyFindsTheFaceInAPhoto(t *testing.T) {
	video, err := gocv.VideoCaptureFile(testenv.Shared(t, "data/video/single_face.mp4"))
	require.NoError(t, err)
	defer video.Close()
	folder, picture := t.TempDir(), gocv.NewMat()
	defer picture.Close()
	for frame := 0; video.Read(&picture); frame++ {
		if name, wanted := map[int]string{2: "a <neutral>.jpg", 45: "b é.PNG"}[frame]; wanted {
			require.True(t, gocv.IMWrite(filepath.Join(folder, name), picture))
		}
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a broken.png"), []byte("no image"), 0o644))

	tutor, stdout, stderr := newTutor()
	assert.EqualError(t, tutor.Classify(t.Context(), folder), "1 of the images could not be read")
	assert.Contains(t, stderr.String(), "skipped a broken.png")
	read := map[string]emotion.Category{}
	for line := range strings.Lines(stdout.String()) {
		var v verdict
		require.NoError(t, json.Unmarshal([]byte(line), &v))
		assert.True(t, v.Face)
		read[v.Name] = v.Fused
	}
	assert.Equal(t, map[string]emotion.Category{"a <neutral>.jpg": emotion.Calm, "b é.PNG": emotion.Excitement}, read)
}

func TestReportShowsAccuracyAndConfusion(t *testing.T) {
	score := Score{Route: "fast"}
	for _, pair := range [][2]emotion.Category{{1, 1}, {1, 1}, {1, 1}, {3, 0}} {
		score.count(pair[0], pair[1])
	}
	var text bytes.Buffer
	require.NoError(t, Report{score}.WriteText(&text))
	assert.Equal(t, `fast: 75.0% of 4, balanced 50.0%
  is \ read as  excitement  calm  depression  stress
    excitement           0     0           0       0
          calm           0     3           0       0
    depression           0     0           0       0
        stress           1     0           0       0
`, text.String())
}

func TestBadInputGetsOneClearError(t *testing.T) {
	folder := t.TempDir()
	good, notes, model := filepath.Join(folder, "good"), filepath.Join(folder, "notes.txt"), filepath.Join(folder, "my.model")
	save(t, robot.Draw(0, image.Point{}), good, "calm", "0.png")
	require.NoError(t, os.WriteFile(notes, []byte("notes"), 0o644))
	tutor, _, _ := newTutor()
	train := func(input, out string) error { return tutor.Train(t.Context(), []string{input}, out, false) }

	assert.ErrorContains(t, train(folder+"/missing", model), "no such file")
	assert.ErrorContains(t, train(notes, model), "neither a bag nor a folder")
	assert.ErrorContains(t, train(folder, model), `"good" is not a category`)
	assert.ErrorContains(t, train(good, folder+"/missing/my.model"), "cannot write the model")
	assert.ErrorContains(t, train(good, folder), "is not a file")
	assert.ErrorContains(t, train(notes, notes), "is an input")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, tutor.Train(cancelled, []string{good}, model, false), context.Canceled)
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 2, "a failure leaves no file behind")

	require.NoError(t, train(good, model))
	whole, err := os.ReadFile(model)
	require.NoError(t, err)
	tutor.Params.AmygdalaModel = model
	for cause, content := range map[string][]byte{
		"not a file that": []byte("notes"),
		"unexpected EOF":  whole[:len(whole)/2],
		"is damaged":      slices.Concat(whole[:1000], []byte{^whole[1000]}, whole[1001:]),
	} {
		require.NoError(t, os.WriteFile(model, content, 0o644))
		assert.ErrorContains(t, tutor.Classify(t.Context(), good+"/calm"), cause)
	}
}

func TestAModelIsFittedToAUsersOwnCortex(t *testing.T) {
	network, err := os.ReadFile(filepath.Join(testenv.Root(t), "perception/cortex/cortex.onnx"))
	require.NoError(t, err)
	const description = "\x32\x04mine" // one more protobuf field makes it another network
	tutor, _, _ := newTutor()
	tutor.Params.CortexModel, tutor.Params.FaceDetector = filepath.Join(t.TempDir(), "mine.onnx"), "none"
	require.NoError(t, os.WriteFile(tutor.Params.CortexModel, append(network, description...), 0o644))
	folder := t.TempDir()
	save(t, robot.Draw(0, image.Point{}), folder, "stress", "0.png")

	fitted := trained(t, *tutor, folder, false)
	assert.InDelta(t, 1, accuracy(t, fitted, folder), 0)
	fitted.Params.CortexModel = ""
	assert.ErrorContains(t, fitted.Classify(t.Context(), folder+"/stress"), "trained with another cortex")
}
