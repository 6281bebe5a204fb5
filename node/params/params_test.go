package params

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestAssignReadsTheDeclaredType(t *testing.T) {
	for assignment, change := range map[string]func(*Params){
		"fear.direct_route:=false":    func(p *Params) { p.DirectRoute = false },
		"use_sim_time:=True":          func(p *Params) { p.UseSimTime = true },
		"sandbox:=on":                 func(p *Params) { p.Sandbox = true },
		"image_timeout:='2.5'":        func(p *Params) { p.ImageTimeout = 2.5 },
		"image_timeout:=2":            func(p *Params) { p.ImageTimeout = 2 },
		"image_topics:=[a, '/b/c']":   func(p *Params) { p.ImageTopics = []string{"a", "/b/c"} },
		"image_topics:=cam":           func(p *Params) { p.ImageTopics = []string{"cam"} },
		"head.profile:=007":           func(p *Params) { p.HeadProfile = "007" },
		"memory.file:=/a: b/robot #2": func(p *Params) { p.MemoryFile = "/a: b/robot #2" },
		`memory.file:="quoted"`:       func(p *Params) { p.MemoryFile = "quoted" },
	} {
		got, want := Default(), Default()
		change(&want)
		require.NoError(t, got.Assign(assignment))
		require.Equal(t, want, got, assignment)
	}
}

func TestAssignNamesWhatIsWrong(t *testing.T) {
	for assignment, want := range map[string]string{
		"seed=3":                  `"seed=3" is not of the form name:=value`,
		"colour:=red":             `unknown parameter "colour"`,
		"fear.direct_rout:=false": `unknown parameter "fear.direct_rout": did you mean fear.direct_route?`,
		"sandbox:=maybe":          `parameter sandbox takes true or false, not "maybe"`,
		"sandbox:=":               `parameter sandbox takes true or false, not ""`,
		"seed:=1.5":               `parameter seed takes a whole number from 0 to 4294967295, not "1.5"`,
		"image_timeout:=.nan":     `parameter image_timeout takes a number from 0.5 to 60, not "NaN"`,
		"faces.detector:=haar":    `parameter faces.detector takes one of cascade, yunet, none, not "haar"`,
		"image_topics:=[]":        `parameter image_topics takes a list of 1 to 16 different names, not "[]"`,
		"image_topics:=[a, a]":    `parameter image_topics takes a list of 1 to 16 different names, not "[a a]"`,
	} {
		p := Default()
		require.EqualError(t, p.Assign(assignment), want)
		require.Equal(t, Default(), p)
	}
}

func load(t *testing.T, text, node string) (Params, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "p.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	p := Default()
	err := p.LoadFile(path, node)
	return p, err
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	const clean = "/robot/limbic:\n  ros__parameters:\n    fear.direct_route: false\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	want := Default()
	want.DirectRoute = false
	for name, text := range map[string]string{
		"clean":            clean,
		"UTF-16":           utf16,
		"BOM and CRLF":     "\ufeff/robot/limbic:\r\n  ros__parameters:\r\n    fear.direct_route: false\r\n",
		"no-break spaces":  "/**:\n\u00a0\u00a0ros__parameters: {fear.direct_route:\u00a0false}",
		"nested":           "robot:\n  limbic:\n    ros__parameters:\n      fear:\n        direct_route: no\n",
		"one level":        "/*/limbic: {ros__parameters: {fear.direct_route: false}}",
		"document markers": "---\n" + clean + "---\n",
		"others' sections": "/limbic: {ros__parameters: {seed: 5}}\n/*: {ros__parameters: {seed: 6}}\n" + clean,
		"others' names":    "/**: {ros__parameters: {speed: 2, fear.direct_route: false}}",
		"the last wins":    "/**: {ros__parameters: {fear.direct_route: true}}\n" + clean,
		"merged":           "other: {ros__parameters: &a {fear.direct_route: false, seed: 4}}\n/robot/limbic: {ros__parameters: {seed: 1, <<: *a}}",
	} {
		got, err := load(t, text, "/robot/limbic")
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestWrongFilesGiveLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "the file is empty",
		"seed: 3":                       `p.yaml:1: expected a node's name, then "ros__parameters:"`,
		"ros__parameters:\n  seed: 3":   "p.yaml:2: ros__parameters must stand under a node's name",
		"limbic:\n\tros__parameters: 1": "indent with spaces, not tabs",
		"limbic:\n  ros__parameters:\n    colour: red":          `p.yaml:3: unknown parameter "colour"`,
		"/**:\n  ros__parameters:\n    head.profil: yau":        "did you mean head.profile?",
		"/**:\n  ros__parameters:\n    image_timeout: 1,5":      `p.yaml:3: parameter image_timeout takes a number from 0.5 to 60, not "1,5"`,
		"/**:\n  ros__parameters:\n    seed: 1\n    seed: 2":    "p.yaml:4: parameter seed is already set on line 3",
		"/**:\n  ros__parameters:\n    head.profile:\n":         "p.yaml:3: parameter head.profile takes text",
		"/**:\n  ros__parameters:\n    seed: 1\n---\nother: {}": "a second YAML document",
		"a: &a\n  b: *a": "an alias that holds itself",
	} {
		_, err := load(t, text, "/limbic")
		require.ErrorContains(t, err, want)
	}
}

func FuzzLoadFile(f *testing.F) {
	f.Add(referenceFile())
	f.Fuzz(func(t *testing.T, text string) {
		p, _ := load(t, text, "/limbic")
		for _, d := range Declarations() {
			value, err := p.Get(d.Name)
			require.NoError(t, err)
			require.True(t, d.allows(value))
		}
	})
}
