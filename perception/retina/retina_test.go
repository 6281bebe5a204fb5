package retina

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
)

// square is a black BGR frame with an orange square over its middle half.
func square(t *testing.T, size image.Point) frame.Frame {
	pixels := gocv.Zeros(size.Y, size.X, gocv.MatTypeCV8UC3)
	t.Cleanup(func() { require.NoError(t, pixels.Close()) })
	require.NoError(t, gocv.Rectangle(&pixels, image.Rectangle{size.Div(4), size.Mul(3).Div(4)}, color.RGBA{R: 250, G: 150}, -1))
	return frame.Frame{Pixels: pixels}
}

func see(t *testing.T, r *Retina, f frame.Frame) *Sight {
	sight, err := r.See(f)
	require.NoError(t, err)
	return sight
}

func TestEveryResolutionGivesASmallSightAndABoundedDetail(t *testing.T) {
	r, detail := New(), gocv.NewMat()
	defer r.Close()
	defer detail.Close()
	for _, c := range []struct{ frame, sight, detail image.Point }{
		{image.Pt(640, 480), image.Pt(160, 120), image.Pt(640, 480)},
		{image.Pt(1280, 720), image.Pt(160, 90), image.Pt(640, 360)},
		{image.Pt(2160, 3840), image.Pt(90, 160), image.Pt(540, 960)},
		{image.Pt(8, 6), image.Pt(160, 120), image.Pt(8, 6)},
		{image.Pt(4000, 1), image.Pt(160, 32), image.Pt(960, 32)},
	} {
		f := square(t, c.frame)
		require.Equal(t, c.sight, frame.Size(see(t, r, f).Motion))
		require.NoError(t, r.Detail(&detail, f))
		require.Equal(t, c.detail, frame.Size(detail))
	}
}

func TestChannels(t *testing.T) {
	r, f := New(), square(t, image.Pt(640, 480))
	defer r.Close()
	sight := see(t, r, f)
	require.Equal(t, gocv.Vecb{0, 150, 250}, sight.Colour.GetVecbAt(60, 80))
	edges := gocv.NewMat()
	defer edges.Close()
	require.NoError(t, Edges(&edges, sight.Grey))
	require.InDelta(t, 2*(80+60), gocv.CountNonZero(edges), 12, "the square's outline")
	require.Zero(t, gocv.CountNonZero(sight.Motion))

	f.RGB = true
	sight = see(t, r, f)
	require.Equal(t, gocv.Vecb{250, 150, 0}, sight.Colour.GetVecbAt(60, 80))
	require.InDelta(t, 81*61, gocv.CountNonZero(sight.Motion), 150, "the square, with its smoothed rim, changed colour")

	r.Reset()
	f.RGB = false
	require.Zero(t, gocv.CountNonZero(see(t, r, f).Motion))
}
