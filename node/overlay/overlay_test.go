package overlay_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/overlay"
	"github.com/limbic/limbic/perception/region"
)

func white(width, height int) circuit.Bitmap {
	return circuit.Bitmap{Size: image.Pt(width, height), Pixels: bytes.Repeat([]byte{255}, 3*width*height)}
}

func TestBoxesAreDrawnWhereTheyLie(t *testing.T) {
	p := circuit.Picture{View: white(400, 300), Salient: region.Box{X0: 0.4, Y0: 0.4, X1: 0.55, Y1: 0.6}}
	p.Threat = &region.Box{X0: 0.1, Y0: 0.2, X1: 0.3, Y1: 0.6}
	p.Faces, p.Attended = []circuit.Face{{ID: "a", Box: region.Box{X0: 0.7, Y0: 0.2, X1: 0.9, Y1: 0.6}}}, "a"
	data, err := overlay.JPEG(p)
	require.NoError(t, err)
	drawn, err := jpeg.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	at := func(x, y int) color.RGBA { return color.RGBAModel.Convert(drawn.At(x, y)).(color.RGBA) }

	threat, salient, face := at(40, 150), at(160, 150), at(280, 150)
	assert.Greater(t, int(threat.R), int(threat.G)+60, "the threat is red")
	assert.Greater(t, int(salient.R), int(salient.B)+60, "attention is amber")
	assert.Greater(t, int(face.G), int(face.R)+40, "the attended face is teal")
	assert.Greater(t, at(80, 150).G, uint8(245), "what is inside a box stays visible")
	assert.Equal(t, white(400, 300), p.View, "the shared picture is unchanged")
}

func TestOddPictures(t *testing.T) {
	p := circuit.Picture{View: white(3, 2), Salient: region.Box{X0: -2, Y0: -2, X1: 3, Y1: 3}}
	_, err := overlay.JPEG(p)
	require.NoError(t, err)
	p.View.Pixels = p.View.Pixels[1:]
	_, err = overlay.JPEG(p)
	assert.ErrorContains(t, err, "cannot have 17 bytes")
}

func TestEdgesSurviveExactly(t *testing.T) {
	edges := []byte{0, 255, 0, 255, 255, 0}
	data, err := overlay.EdgesPNG(circuit.Picture{Edges: circuit.Bitmap{Size: image.Pt(3, 2), Pixels: edges}})
	require.NoError(t, err)
	decoded, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	assert.Equal(t, edges, decoded.(*image.Gray).Pix)
}
