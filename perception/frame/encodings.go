package frame

import "gocv.io/x/gocv"

// sampling says how an encoding spreads its colour.
type sampling int

const (
	full   sampling = iota // every pixel has its own
	yuv422                 // two pixels of a row share their chroma
	yuv420                 // a luma plane, then a chroma pair for each two by two pixels
	yuv444                 // a luma plane, then a chroma pair for each pixel
)

// encoding describes the layout of a sensor_msgs/Image's data.
type encoding struct {
	channels   int                      // in the first plane
	wide       bool                     // 16 bits to a sample
	rgb        bool                     // see Frame
	conversion gocv.ColorConversionCode // to BGR; zero if none is needed
	sampling   sampling
}

// encodings holds the names of sensor_msgs/image_encodings.hpp that mean light.
// ROS names a Bayer pattern by its first row, and OpenCV by its second.
var encodings = map[string]encoding{
	"mono8":  {channels: 1},
	"8UC1":   {channels: 1},
	"mono16": {channels: 1, wide: true},

	"rgb8":   {channels: 3, rgb: true},
	"rgb16":  {channels: 3, rgb: true, wide: true},
	"bgr8":   {channels: 3},
	"8UC3":   {channels: 3},
	"bgr16":  {channels: 3, wide: true},
	"16UC3":  {channels: 3, wide: true},
	"rgba8":  {channels: 4, conversion: gocv.ColorRGBAToBGR},
	"rgba16": {channels: 4, conversion: gocv.ColorRGBAToBGR, wide: true},
	"bgra8":  {channels: 4, conversion: gocv.ColorBGRAToBGR},
	"8UC4":   {channels: 4, conversion: gocv.ColorBGRAToBGR},
	"bgra16": {channels: 4, conversion: gocv.ColorBGRAToBGR, wide: true},
	"16UC4":  {channels: 4, conversion: gocv.ColorBGRAToBGR, wide: true},

	"bayer_rggb8":  {channels: 1, conversion: gocv.ColorBayerBGToBGR},
	"bayer_rggb16": {channels: 1, conversion: gocv.ColorBayerBGToBGR, wide: true},
	"bayer_bggr8":  {channels: 1, conversion: gocv.ColorBayerRGToBGR},
	"bayer_bggr16": {channels: 1, conversion: gocv.ColorBayerRGToBGR, wide: true},
	"bayer_gbrg8":  {channels: 1, conversion: gocv.ColorBayerGRToBGR},
	"bayer_gbrg16": {channels: 1, conversion: gocv.ColorBayerGRToBGR, wide: true},
	"bayer_grbg8":  {channels: 1, conversion: gocv.ColorBayerGBToBGR},
	"bayer_grbg16": {channels: 1, conversion: gocv.ColorBayerGBToBGR, wide: true},

	"uyvy":        {channels: 2, conversion: gocv.ColorYUVToBGRUYVY, sampling: yuv422},
	"yuv422":      {channels: 2, conversion: gocv.ColorYUVToBGRUYVY, sampling: yuv422},
	"yuyv":        {channels: 2, conversion: gocv.ColorYUVToBGRYUY2, sampling: yuv422},
	"yuv422_yuy2": {channels: 2, conversion: gocv.ColorYUVToBGRYUY2, sampling: yuv422},

	"nv12": {channels: 1, conversion: gocv.ColorYUVToBGRNV12, sampling: yuv420},
	"nv21": {channels: 1, conversion: gocv.ColorYUVToBGRNV21, sampling: yuv420},
	"nv24": {channels: 1, conversion: gocv.ColorYUVToBGRNV12, sampling: yuv444}, // thinned to nv12 first
}

// pixelSize is the number of bytes that a pixel takes in the first plane.
func (e encoding) pixelSize() int {
	if e.wide {
		return 2 * e.channels
	}
	return e.channels
}

func (e encoding) planar() bool { return e.sampling == yuv420 || e.sampling == yuv444 }

// dataSize is the least data that holds an image. Its last row needs no padding.
func (e encoding) dataSize(width, height, step int) int {
	switch e.sampling {
	case yuv420:
		return (height+height/2-1)*step + width
	case yuv444:
		return (3*height-2)*step + 2*width
	}
	return (height-1)*step + width*e.pixelSize()
}

// usable drops a last column or row that has no partner to share chroma with.
func (e encoding) usable(width, height int) (int, int) {
	if e.sampling != full {
		width &^= 1
	}
	if e.planar() {
		height &^= 1
	}
	return width, height
}
