package recording

import (
	"bytes"
	"fmt"
	"image"
	"image/color/palette"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/perception/frame"
)

// transcript plays a recording, and returns a line for each warning, event and error.
func transcript(path string, options Options) string {
	var text strings.Builder
	options.Warn = func(warning string) { fmt.Fprintln(&text, warning) }
	r, err := Open(path, options)
	if err != nil {
		return text.String() + err.Error()
	}
	defer r.Close()
	for e := range r.Events {
		what := fmt.Sprint(e.Intensity)
		switch {
		case e.Err != nil:
			what = e.Err.Error()
		case e.Kind == Frame:
			what = fmt.Sprintf("camera %d %v", e.Camera, frame.Size(e.Frame.Pixels))
		case e.Kind == Teach:
			what = e.Category
		}
		fmt.Fprintln(&text, e.Time.Round(time.Millisecond), e.Source, what)
	}
	return text.String()
}

func writeFile(t *testing.T, path string, data []byte) string {
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// bagOf records pairs of a topic and a message, a second apart.
func bagOf(t *testing.T, pairs ...any) string {
	var file bytes.Buffer
	w, err := bag.NewWriter(&file)
	require.NoError(t, err)
	for i := 0; i < len(pairs); i += 2 {
		require.NoError(t, w.Write(pairs[i].(string), time.Duration(i/2)*time.Second, pairs[i+1].(msgs.Message)))
	}
	require.NoError(t, w.Close())
	return writeFile(t, filepath.Join(t.TempDir(), "test.mcap"), file.Bytes())
}

func pngOf(t *testing.T, width int) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
	return file.Bytes()
}

var (
	dot   = &msgs.Image{Width: 1, Height: 1, Step: 1, Encoding: "mono8", Data: []byte{1}}
	depth = &msgs.Image{Width: 1, Height: 1, Step: 2, Encoding: "16UC1", Data: []byte{1, 1}}
)

func TestTheOnlyCameraPlaysWithTheNodesInputs(t *testing.T) {
	path := bagOf(t, "/eye", dot, "/depth", depth, "/robot/limbic/debug/compressed", &msgs.CompressedImage{},
		"/robot/limbic/stimulus", &msgs.Float32{Data: 0.5}, "/robot/limbic/teach", &msgs.String{Data: "calm"},
		"/robot/limbic/fear", &msgs.Float32{}, "/other/stimulus", &msgs.Float32{}, "/limbic/stimulus", &msgs.Bool{})
	assert.Equal(t, "ignoring /limbic/stimulus, which is a std_msgs/msg/Bool and not a std_msgs/msg/Float32\n"+
		"0s /eye camera 0 (1,1)\n3s /robot/limbic/stimulus 0.5\n4s /robot/limbic/teach calm\n", transcript(path, Options{}))
}

func TestChoosingAmongCameras(t *testing.T) {
	path := bagOf(t, "/a/eye", dot, "/b/eye", &msgs.CompressedImage{Data: pngOf(t, 2)},
		"/a/limbic/stimulus", &msgs.Float32{Data: 1}, "/b/limbic/stimulus", &msgs.Float32{Data: 0.5})
	const choices = "/a/eye (1 sensor_msgs/Image), /b/eye (1 sensor_msgs/CompressedImage)"
	assert.Contains(t, transcript(path, Options{}), "choose with --topic: "+choices)
	assert.Contains(t, transcript(path, Options{Usual: []string{"c"}}), "choose with --topic")
	assert.Contains(t, transcript(path, Options{Topics: []string{"/c"}}), `no images on "/c"; its image topics are `+choices)
	assert.Equal(t, "0s /a/eye camera 0 (1,1)\n2s /a/limbic/stimulus 1\n", transcript(path, Options{Usual: []string{"a/eye"}}))
	assert.Equal(t, "0s /a/eye camera 1 (1,1)\n1s /b/eye camera 0 (2,1)\n3s /b/limbic/stimulus 0.5\n",
		transcript(path, Options{Topics: []string{"b/eye", "/a/eye", "/b/eye"}}))
}

func TestAFolderPlaysInNaturalOrder(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"f10.png": pngOf(t, 10), "f2.JPG": pngOf(t, 2), "f3": pngOf(t, 3), "f4.png": nil, "._f2.JPG": {0}, "notes.txt": {'x'},
	} {
		writeFile(t, filepath.Join(folder, name), data)
	}
	assert.Equal(t, folder+": ignoring what is not an image: notes.txt (1 in all)\n0s f2.JPG camera 0 (2,1)\n"+
		"100ms f3 camera 0 (3,1)\n200ms f4.png the frame is empty (0 bytes)\n300ms f10.png camera 0 (10,1)\n",
		transcript(folder, Options{Rate: 10}))
}

func TestAGIFKeepsItsOwnTiming(t *testing.T) {
	picture := image.NewPaletted(image.Rect(0, 0, 8, 6), palette.Plan9)
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{picture, picture, picture}, Delay: []int{10, 50, 10}}))
	t.Chdir(t.TempDir())
	assert.Equal(t, "0s at:1.gif camera 0 (8,6)\n100ms at:1.gif camera 0 (8,6)\n600ms at:1.gif camera 0 (8,6)\n",
		transcript(writeFile(t, "at:1.gif", file.Bytes()), Options{}))
}

func TestACutOffVideoSaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "noise.avi")
	video, err := gocv.VideoWriterFile(path, "MJPG", 10, 64, 48, true)
	require.NoError(t, err)
	noise := gocv.NewMatWithSize(48, 64, gocv.MatTypeCV8UC3)
	defer noise.Close()
	gocv.RandU(&noise, gocv.Scalar{}, gocv.NewScalar(255, 255, 255, 0))
	for range 40 {
		require.NoError(t, video.Write(noise))
	}
	require.NoError(t, video.Close())
	assert.True(t, strings.HasSuffix(transcript(path, Options{}), "3.9s noise.avi camera 0 (64,48)\n"))

	info, err := os.Stat(path)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(path, info.Size()/2))
	assert.Regexp(t, `(?s)^0s noise.avi .*truncated: the video ends after \d+ of its 40 frames`, transcript(path, Options{}))
}

func TestWhatCannotPlayIsNamed(t *testing.T) {
	text := writeFile(t, filepath.Join(t.TempDir(), "notes.txt"), bytes.Repeat([]byte("some words\n"), 500))
	for want, got := range map[string]string{
		"no such file":                        transcript(text+"x", Options{}),
		"not a bag, an image or a video":      transcript(text, Options{}),
		"is not a bag, so it has no topic /x": transcript(text, Options{Topics: []string{"/x"}}),
		"holds no bag and no images":          transcript(t.TempDir(), Options{}),
		"neither a file nor a folder":         transcript(os.DevNull, Options{}),
		"the frame rate runs from":            transcript(text, Options{Rate: -1}),
		"holds no messages":                   transcript(bagOf(t), Options{}),
		"its topics are /on (1 std_msgs/Bool": transcript(bagOf(t, "/on", &msgs.Bool{}), Options{}),
	} {
		assert.Contains(t, got, want)
	}
}

func TestRealRecordings(t *testing.T) {
	for _, test := range []struct {
		input, topic, want string
		count              int
	}{
		{"bags/spot-raw.bag", "/spot/camera/hand_color/image", "(640,480)", 1},
		{"bags/spot-raw.bag", "/spot/camera/hand_mono/image", "(224,171)", 1},
		{"bags/spot-raw.bag", "/spot/depth/frontleft/image", "is a depth image", 1},
		{"bags/spot-compressedDepth.bag", "", "is a depth image", 1},
		{"bags/raspicam-aruco_images.bag", "", "(1280,960)", 1},
		{"bags/amber-soccer_goal", "", "missing: soccer_goal_0.mcap", 1},
		{"bags/amber-soccer_goal/metadata.yaml", "", "(640,480)", 2},
		{"bags/amber-soccer_goal/soccer_goal_12.mcap", "", "(640,480)", 2},
		{"bags/mvtb-test_ros2", "/camera/raw", "(8,6)", 3},
		{"bags/mvtb-test_ros2/test_ros2.db3", "/camera/compressed", "(8,6)", 3},
		{"bags/mvtb-test_ros1.bag", "/camera/compressed", "(8,6)", 3},
		{"bags/rosbagsrs-mcap", "/test/sensor_msgs/image", "too short for its header", 2},
		{"bags/rosbagsrs-mcap", "/test/sensor_msgs/compressed_image", "header is damaged", 2},
		{"bags/noimages-webviz-bz2.bag", "", "/turtle1/pose", 1},
		{"bags/noimages-webviz-lz4.bag", "", "/turtle1/pose", 1},
		{"video/single_face.mp4", "", "(640,360)", 72},
		{"video/face_noface.mov", "", "(960,540)", 169},
		{"video/face-demographics-walking-and-pause.gif", "", "(480,270)", 41},
	} {
		got := transcript(testenv.Shared(t, "data/"+test.input), Options{Topics: strings.Fields(test.topic)})
		assert.Equal(t, test.count, strings.Count(got, test.want), "%s: %s", test.input, got)
		assert.NotContains(t, got, "truncated")
	}
}
