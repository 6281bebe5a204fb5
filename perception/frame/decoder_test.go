package frame

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"maps"
	"math/rand"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/msgs"
)

func newDecoder(t testing.TB) *Decoder {
	d := new(Decoder)
	t.Cleanup(d.Close)
	return d
}

func rawImage(encoding string, width, height, step int, data ...byte) *msgs.Image {
	return &msgs.Image{Encoding: encoding, Width: uint32(width), Height: uint32(height), Step: uint32(step), Data: data}
}

// pixels decodes m and converts it with Frame.ToGrey or Frame.ToBGR.
func pixels(t *testing.T, d *Decoder, m msgs.Message, convert func(Frame, *gocv.Mat) error) []byte {
	t.Helper()
	f, err := d.Decode(m)
	require.NoError(t, err)
	out := gocv.NewMat()
	defer out.Close()
	require.NoError(t, convert(f, &out))
	return out.ToBytes()
}

func grey(t *testing.T, d *Decoder, m msgs.Message) []byte {
	t.Helper()
	return pixels(t, d, m, Frame.ToGrey)
}

// fromVideoRange spreads lumas of 16 to 235 over 0 to 255, as BT.601 has it.
func fromVideoRange(lumas ...byte) []byte {
	for i, y := range lumas {
		lumas[i] = byte(max(0, (float64(y)-16)*255/219+0.5))
	}
	return lumas
}

func jpegOf(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, picture, nil))
	return file.Bytes()
}

func pngOf(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, picture))
	return file.Bytes()
}

func ramp(width, height int) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = byte(7 * i)
	}
	return picture
}

func TestPaddingIsDropped(t *testing.T) {
	m := rawImage("mono8", 3, 2, 4, 10, 20, 30, 255, 40, 50, 60, 255)
	assert.Equal(t, []byte{10, 20, 30, 40, 50, 60}, grey(t, newDecoder(t), m))
	m.Data = m.Data[:7]
	assert.Equal(t, []byte{10, 20, 30, 40, 50, 60}, grey(t, newDecoder(t), m), "the last row needs none")
}

func TestByteOrderCountsOnlyFor16Bits(t *testing.T) {
	d, wide, narrow := newDecoder(t), rawImage("mono16", 1, 1, 2, 0x80, 0x01), rawImage("rgb8", 1, 1, 3, 1, 2, 3)
	wide.IsBigendian, narrow.IsBigendian = 1, 1
	assert.Equal(t, []byte{32769 >> 8}, grey(t, d, wide))
	wide.IsBigendian = 0
	assert.Equal(t, []byte{384 >> 8}, grey(t, d, wide))
	assert.Equal(t, []byte{3, 2, 1}, pixels(t, d, narrow, Frame.ToBGR))
}

func TestATwelveBitSensorFillsTheRange(t *testing.T) {
	d := newDecoder(t)
	assert.Equal(t, []byte{0x7f, 0x10}, grey(t, d, rawImage("mono16", 2, 1, 4, 0xff, 0x07, 0x00, 0x01)))
	assert.Equal(t, []byte{0x10}, grey(t, d, rawImage("mono16", 1, 1, 2, 0x00, 0x01)), "a darker frame stays darker")
}

func TestWebcamYUVUnderEachName(t *testing.T) {
	for name, data := range map[string][]byte{
		"yuv422_yuy2": {50, 128, 200, 128}, "yuyv": {50, 128, 200, 128},
		"yuv422": {128, 50, 128, 200}, "uyvy": {128, 50, 128, 200},
	} {
		assert.Equal(t, fromVideoRange(50, 200), grey(t, newDecoder(t), rawImage(name, 2, 1, 4, data...)), name)
	}
}

func TestNV12HoldsMoreThanStepTimesHeight(t *testing.T) {
	for _, step := range []int{2, 3} { // the second counts the chroma in
		m := rawImage("nv12", 2, 2, step, 10, 20, 30, 40, 128, 128)
		assert.Equal(t, fromVideoRange(10, 20, 30, 40), grey(t, newDecoder(t), m))
	}
}

func TestCompressedFramesGoByTheirContent(t *testing.T) {
	d, file := newDecoder(t), jpegOf(t, ramp(16, 8))
	want := grey(t, d, &msgs.CompressedImage{Format: "jpeg", Data: file})
	require.Len(t, want, 16*8)
	for _, label := range []string{"yuv422_yuy2; jpeg compressed mono8", "jpg", "", "png"} {
		assert.Equal(t, want, grey(t, d, &msgs.CompressedImage{Format: label, Data: file}), label)
	}
	assert.Equal(t, want, grey(t, d, rawImage("yuv422", 16, 8, 32, file...)), "MJPEG under a raw name")
	assert.Equal(t, []byte{0xff, 0xd8, 0xff}, grey(t, d, rawImage("mono8", 3, 1, 3, 0xff, 0xd8, 0xff)), "pixels that only begin like one")
	assert.Equal(t, []byte{7, 9}, grey(t, d, &msgs.CompressedImage{Data: []byte("P5\n# note\n2 1\n255\n\x07\x09")}))
}

// orange lays out a plain picture of red 200, green 120 and blue 40, with padded rows.
func orange(name string, width, height int) *msgs.Image {
	const pad, y, u, v = 3, 132, 81, 169
	e, order := encodings[name], strings.TrimPrefix(strings.TrimRight(name, "816"), "bayer_")
	sample := map[byte]byte{'r': 200, 'g': 120, 'b': 40, 'a': 255, 'm': 135, 'y': y, 'u': u, 'v': v}
	if alias, found := map[string]string{"8UC3": "bgr", "16UC3": "bgr", "8UC4": "bgra", "16UC4": "bgra", "8UC1": "m",
		"mono8": "m", "mono16": "m", "yuv422": "uyvy", "yuv422_yuy2": "yuyv", "nv12": "y", "nv21": "y", "nv24": "y"}[name]; found {
		order = alias
	}
	m := rawImage(name, width, height, width*e.pixelSize()+pad)
	addRow := func(order string, samples, padding int) {
		for x := range samples {
			if e.wide {
				m.Data = append(m.Data, 0x55)
			}
			m.Data = append(m.Data, sample[order[x%len(order)]])
		}
		m.Data = append(m.Data, make([]byte, padding)...)
	}
	for row := range height {
		if strings.HasPrefix(name, "bayer_") {
			addRow(order[row%2*2:][:2], width, pad)
		} else {
			addRow(order, width*e.channels, pad)
		}
	}
	for row := range height {
		switch {
		case name == "nv24":
			addRow("uv", 2*width, 2*pad)
		case e.planar() && row%2 == 0:
			addRow(map[string]string{"nv12": "uv", "nv21": "vu"}[name], width, pad)
		}
	}
	return m
}

func TestEveryEncodingShowsTheSameColourAtAnySize(t *testing.T) {
	d := newDecoder(t)
	for _, name := range slices.Sorted(maps.Keys(encodings)) {
		want := []byte{40, 120, 200}
		if e := encodings[name]; e.channels == 1 && e.conversion == 0 {
			want = []byte{135, 135, 135}
		}
		for _, size := range []image.Point{{8, 6}, {33, 17}, {4, 4}} {
			got := pixels(t, d, orange(name, size.X, size.Y), Frame.ToBGR)
			width, height := encodings[name].usable(size.X, size.Y)
			assert.InDeltaSlice(t, bytes.Repeat(want, width*height), got, 2, "%s %v", name, size)
			assert.Len(t, got, 3*width*height)
		}
	}
}

func TestTransparentAndDeepPNGsBecomeEightBitColour(t *testing.T) {
	picture := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA64{R: 0xc800, G: 0x7800, B: 0x2800, A: 0xfff0}), image.Point{}, draw.Src)
	got := pixels(t, newDecoder(t), &msgs.CompressedImage{Data: pngOf(t, picture)}, Frame.ToBGR)
	require.Len(t, got, 3)
	assert.InDeltaSlice(t, []byte{40, 120, 200}, got, 1)
}

func TestPhotosAreTurnedUprightAndLargeOnesShrunk(t *testing.T) {
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	file := jpegOf(t, image.NewRGBA(image.Rect(0, 0, 1920, 1080)))
	f, err := newDecoder(t).DecodeFile(slices.Insert(file, 2, []byte(turnRight)...))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(540, 960), Size(f.Pixels))
	assert.Equal(t, 3, f.Pixels.Channels())
}

func TestBadFramesAreRefusedByNameAndTheNextOnePlays(t *testing.T) {
	photo, drawing := jpegOf(t, ramp(64, 64)), pngOf(t, ramp(64, 64))
	hugePhoto, hugeDrawing := bytes.Clone(photo), bytes.Clone(drawing)
	copy(hugePhoto[bytes.Index(photo, []byte{0xff, 0xc0})+5:], "\xea\x60\xea\x60")
	binary.BigEndian.PutUint32(hugeDrawing[16:], 9000)
	binary.BigEndian.PutUint32(hugeDrawing[29:], crc32.ChecksumIEEE(hugeDrawing[12:29]))

	d := newDecoder(t)
	for want, m := range map[string]msgs.Message{
		"empty (0x0)":                          &msgs.Image{},
		"empty (0 bytes)":                      &msgs.CompressedImage{},
		`unknown encoding "foo"`:               rawImage("foo", 1, 1, 1, 0),
		"2x2 rgb8 needs 12 bytes and has 3":    rawImage("rgb8", 2, 2, 6, 1, 2, 3),
		"2x2 nv12 needs 6 bytes and has 4":     rawImage("nv12", 2, 2, 2, 1, 2, 3, 4),
		"step of 2 bytes is too short":         rawImage("rgb8", 2, 1, 2, 1, 2, 3, 4, 5, 6),
		"1x1 is too small for yuyv":            rawImage("yuyv", 1, 1, 2, 1, 2),
		"8192x8192 is over the size limit":     rawImage("mono8", 8192, 8192, 8192),
		"60000x60000 is over the size limit":   &msgs.CompressedImage{Data: hugePhoto},
		"9000x64 is over the size limit":       &msgs.CompressedImage{Data: hugeDrawing},
		`"16UC1" is a depth image`:             rawImage("16UC1", 1, 1, 2, 0, 0),
		`"32FC1" is a depth image`:             rawImage("32FC1", 1, 1, 4, 0, 0, 0, 0),
		`compressedDepth rvl" is a depth`:      &msgs.CompressedImage{Format: "mono16; compressedDepth rvl"},
		"is not a JPEG, PNG":                   &msgs.CompressedImage{Format: "jpeg", Data: []byte("text")},
		"jpeg header is damaged":               &msgs.CompressedImage{Data: photo[:10]},
		"jpeg data is damaged or cut short":    &msgs.CompressedImage{Data: photo[:len(photo)/2]},
		"png data is cut short":                &msgs.CompressedImage{Data: drawing[:len(drawing)/2]},
		"std_msgs/msg/Float32 is not an image": &msgs.Float32{},
	} {
		_, err := d.Decode(m)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, []byte{9}, grey(t, d, rawImage("mono8", 1, 1, 1, 9)))
	}
}

func TestPlainFramesAreNotCopied(t *testing.T) {
	m := rawImage("rgb8", 1, 1, 3, 1, 2, 3)
	f, err := newDecoder(t).Decode(m)
	require.NoError(t, err)
	view, err := f.Pixels.DataPtrUint8()
	require.NoError(t, err)
	assert.Same(t, &m.Data[0], &view[0])
}

func residentBytes(t *testing.T) int {
	statm, err := os.ReadFile("/proc/self/statm")
	require.NoError(t, err)
	pages, err := strconv.Atoi(strings.Fields(string(statm))[1])
	require.NoError(t, err)
	return pages * os.Getpagesize()
}

func TestMemoryStaysFlatAndFramesOutliveCollections(t *testing.T) {
	const frames, warmUp = 100_000, 20_000
	d, file := newDecoder(t), pngOf(t, ramp(4, 4))
	var settled int
	for i := range frames {
		shade := byte(i)
		data := bytes.Repeat([]byte{shade}, 64)
		var m msgs.Message = rawImage([]string{"rgb8", "rgba8", "mono8"}[i%3], 4, 4, 4*[]int{3, 4, 2}[i%3], data...)
		if i%10 == 0 {
			shade, m = 0, &msgs.CompressedImage{Data: file}
		}
		f, err := d.Decode(m)
		require.NoError(t, err)
		if i%1000 == 1 {
			runtime.GC()
		}
		if got := f.Pixels.GetUCharAt(0, 0); got != shade {
			t.Fatalf("frame %d shows %d, not %d", i, got, shade)
		}
		clear(data)
		if i == warmUp {
			settled = residentBytes(t)
		}
	}
	assert.Less(t, residentBytes(t)-settled, 4<<20, "a leaked matrix header alone would be 9 MB")
}

func TestNoLayoutReadsPastItsData(t *testing.T) {
	d, rng, decoded := newDecoder(t), rand.New(rand.NewSource(1)), 0
	for _, name := range slices.Sorted(maps.Keys(encodings)) {
		for range 3000 {
			width, height := rng.Intn(6), rng.Intn(6)
			step := max(0, width*encodings[name].pixelSize()+rng.Intn(6)-1)
			size := max(0, encodings[name].dataSize(width, height, step)+rng.Intn(8)-2)
			if f, err := d.Decode(rawImage(name, width, height, step, make([]byte, size)...)); err == nil {
				decoded++
				if kind := f.Pixels.Type(); f.Pixels.Empty() || kind != gocv.MatTypeCV8UC1 && kind != gocv.MatTypeCV8UC3 {
					t.Fatalf("%dx%d %s gives a %v of %v", width, height, name, kind, Size(f.Pixels))
				}
			}
		}
	}
	assert.Greater(t, decoded, 1000*len(encodings))
}
