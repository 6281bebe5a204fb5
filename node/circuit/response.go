package circuit

import (
	"encoding/json"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/perception/region"
)

// Response is the circuit's answer to one frame, and the caller's to keep. As JSON it is a replay line.
type Response struct {
	Frame    int              `json:"frame"`
	Stamp    float64          `json:"stamp"`
	Camera   int              `json:"camera"`
	Fear     float32          `json:"fear"`
	FearFast float32          `json:"fear_fast"`
	FearSlow float32          `json:"fear_slow"`
	Looming  float32          `json:"looming"`
	Threat   *region.Box      `json:"threat"` // nil unless this camera sees one
	Emotion  emotion.Category `json:"emotion"`
	Valence  float32          `json:"valence"`
	Arousal  float32          `json:"arousal"`
	Attended string           `json:"attended"` // a face's id, or empty
	Faces    []Face           `json:"faces"`    // those that this camera sees
	Joints   Joints           `json:"joints"`
}

// Face is a person's face and what it shows.
type Face struct {
	ID         string           `json:"id"`
	Box        region.Box       `json:"box"`
	Emotion    emotion.Category `json:"emotion"`
	Confidence float32          `json:"confidence"` // in the emotion
	Valence    float32          `json:"valence"`
	Arousal    float32          `json:"arousal"`
	Detection  float32          `json:"-"` // the confidence that it is a face

	label  acc.Label
	hidden bool // its track is coasting
}

// Joints is the pose of the robot's face, in its profile's order and units.
type Joints struct {
	Names     []string
	Positions []float64
}

// MarshalJSON writes an object of positions by name.
func (j Joints) MarshalJSON() ([]byte, error) {
	byName := make(map[string]float64, len(j.Names))
	for i, name := range j.Names {
		byName[name] = j.Positions[i]
	}
	return json.Marshal(byName)
}

// Affect is the response as a message, under the frame's header.
func (r *Response) Affect(header msgs.Header) *msgs.Affect {
	affect := &msgs.Affect{
		Header: header, Fear: r.Fear, FearFast: r.FearFast, FearSlow: r.FearSlow, Looming: r.Looming,
		Emotion: r.Emotion.String(), Valence: r.Valence, Arousal: r.Arousal, AttendedFace: r.Attended,
		JointNames: r.Joints.Names, JointPositions: r.Joints.Positions,
	}
	if r.Threat != nil {
		affect.Threat = r.Threat.Corners()
	}
	for _, f := range r.Faces {
		affect.Faces = append(affect.Faces, msgs.Face{
			ID: f.ID, Box: f.Box.Corners(), Emotion: f.Emotion.String(), Confidence: f.Confidence, Valence: f.Valence, Arousal: f.Arousal,
		})
	}
	return affect
}
