package faces

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/perception/region"
)

var middle = pose{x: 320, y: 240, side: 130}

// requireOnly checks that one face is reported, at the pose and under the first number.
func requireOnly(t *testing.T, faces []Face, at pose, index int) {
	t.Helper()
	require.Len(t, faces, 1, "frame %d", index)
	require.Zero(t, trackAt(faces, at), "frame %d: %v, not %v", index, faces, at)
}

func TestFaceKeepsItsNumberAsItMoves(t *testing.T) {
	s := newStage(t)
	moves := map[string]func(phase float64) pose{
		"tilts":      func(phase float64) pose { return middle.turned(45 * degree * math.Sin(phase)) },
		"sways":      func(phase float64) pose { return middle.shifted(1.6*math.Sin(2*phase), 0.5*math.Sin(phase)) },
		"approaches": func(phase float64) pose { return middle.scaled(math.Pow(2, -math.Cos(phase))) },
	}
	withEachDetector(t, func(t *testing.T, c *camera) {
		for name, move := range moves {
			t.Log(name)
			c.Reset()
			c.nextID = 0
			for index := range 90 {
				at := move(2 * math.Pi * float64(index) / 90)
				faces := c.see(s.shot(index, at))
				requireOnly(t, faces, at, index)
				require.False(t, faces[0].Coasting, "frame %d", index)
				require.InDelta(t, at.tilt, faces[0].pose.tilt, 20*degree, "frame %d", index)
			}
		}
	})
}

func TestFaceKeepsItsNumberAtFiveHertz(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		c.interval = time.Second / 5
		for index := range 12 {
			at := middle.shifted(1.6*math.Sin(float64(index)/2), 0)
			requireOnly(t, c.see(s.shot(6*index, at)), at, index)
		}
	})
}

func TestHandOverTheMouthDoesNotLoseTheFace(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		for index := range 150 {
			at := middle.shifted(0.4*math.Sin(float64(index)/15), 0)
			grey := s.shot(index, at)
			if index >= 10 {
				grey = s.cover(at.shifted(0, 0.45).scaled(0.7))
			}
			requireOnly(t, c.see(grey), at, index)
		}
	})
}

func TestHiddenFaceCoastsThenGoesThenReturns(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		hide := func(frames int) (reported int) {
			for range frames {
				s.shot(0, middle)
				for _, face := range c.see(s.cover(middle.scaled(1.5))) {
					assert.True(t, face.Coasting)
					reported++
				}
			}
			return reported
		}
		requireOnly(t, c.see(s.shot(0, middle)), middle, 0)
		assert.InDelta(t, int(coastFor/frameTime), hide(30), 1)
		requireOnly(t, c.see(s.shot(30, middle)), middle, 31)

		hide(75)
		var faces []Face
		for range 15 {
			faces = c.see(s.shot(30, middle))
		}
		assert.Equal(t, 1, trackAt(faces, middle), "after a long absence it is a new face")
	})
}

func TestPeopleWhoCrossKeepTheirNumbers(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		behind := pose{x: 320, y: 230, side: 75}
		front := func(index int) pose { return pose{x: float64(100 + 8*index), y: 240, side: 130} }
		first := c.see(s.shot(0, behind, front(0)))
		last := first
		for index := range 56 {
			last = c.see(s.shot(index, behind, front(index)))
			require.Equal(t, trackAt(first, front(0)), trackAt(last, front(index)), "frame %d", index)
		}
		require.Len(t, first, 2)
		assert.Len(t, last, 2)
		assert.Equal(t, trackAt(first, behind), trackAt(last, behind))
	})
}

func TestNewFaceIsFoundWithinHalfASecond(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 12 {
			c.Reset()
			c.interval = time.Second / []time.Duration{5, 12, 30}[trial%3]
			busy := func(index int) pose { return pose{x: 90, y: 240 + 100*math.Sin(float64(index)/9), side: 90} }
			newcomer := pose{x: 280 + 270*random.Float64(), y: 90 + 300*random.Float64(), side: 48 + 100*random.Float64()}
			index := 0
			for arrival := 1 + random.IntN(20); index < arrival; index++ {
				c.see(s.shot(index, busy(index)))
			}
			for arrived := c.now; trackAt(c.see(s.shot(index, busy(index), newcomer)), newcomer) < 0; index++ {
				require.LessOrEqual(t, c.now-arrived, time.Second/2, "trial %d: %v", trial, newcomer)
			}
		}
	})
}

func TestHintHastensTheSearch(t *testing.T) {
	s := newStage(t)
	framesUntilFound := func(hint region.Box) (frames int) {
		c := newCamera(t, "cascade")
		c.hint = hint
		for c.see(s.shot(0)); frames < 30 && len(c.see(s.shot(0, middle))) == 0; {
			frames++
		}
		return frames
	}
	assert.LessOrEqual(t, framesUntilFound(region.Of(middle.bounds(), vga)), 3)
	assert.Greater(t, framesUntilFound(region.Box{}), 3)
}

func TestPhotoIsReadAtOnce(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		for _, at := range []pose{middle.turned(30 * degree), middle.turned(-30 * degree), middle.scaled(3), middle.scaled(0.35)} {
			c.Reset()
			assert.GreaterOrEqual(t, trackAt(c.see(s.shot(0, at)), at), 0, "%v", at)
		}
	})
}

func TestTenFacesKeepTheirNumbersAndRunsRepeat(t *testing.T) {
	s := newStage(t)
	run := func(detector string) (all [][]Face) {
		c := newCamera(t, detector)
		for index := range 40 {
			all = append(all, c.see(s.shot(index, tenHeads()...)))
			require.Len(t, all[index], 10)
			for _, head := range tenHeads() {
				require.GreaterOrEqual(t, trackAt(all[0], head), 0)
				require.Equal(t, trackAt(all[0], head), trackAt(all[index], head))
			}
		}
		return all
	}
	assert.Equal(t, run("cascade"), run("cascade"))
	assert.Equal(t, run("yunet"), run("yunet"))
}

func TestStillFaceHasAStillBox(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		first := c.see(s.shot(0, middle))
		require.Len(t, first, 1)
		for range 90 {
			faces := c.see(*s.frame)
			require.Len(t, faces, 1)
			require.Equal(t, first[0].Box, faces[0].Box)
		}
	})
}

func TestStripedBlobsAreNoFaces(t *testing.T) {
	s := newStage(t)
	withEachDetector(t, func(t *testing.T, c *camera) {
		random := rand.New(rand.NewPCG(3, 4))
		for trial := range 20 {
			grey := s.shot(0)
			pixels, err := grey.DataPtrUint8()
			require.NoError(t, err)
			for range 4 {
				drawBlob(pixels, random)
			}
			c.Reset()
			require.Empty(t, c.see(grey), "trial %d", trial)
		}
	})
}

func drawBlob(pixels []byte, random *rand.Rand) {
	at := pose{x: 640 * random.Float64(), y: 480 * random.Float64(), side: 60 + 200*random.Float64()}
	lobes, turn, pitch, shade := float64(3+random.IntN(4)), math.Pi*random.Float64(), 6+8*random.Float64(), 25+200*random.Float64()
	area := at.bounds().Intersect(image.Rectangle{Max: vga})
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			x, y := 2*(float64(column)-at.x)/at.side, 2*(float64(row)-at.y)/at.side
			if math.Hypot(x, y) < 0.86+0.13*math.Cos(lobes*math.Atan2(y, x)+turn) {
				pixels[row*vga.X+column] = byte(shade * (0.8 + math.Copysign(0.2, math.Sin(pitch*(x*math.Cos(turn)+y*math.Sin(turn))))))
			}
		}
	}
}
