package natural

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSort(t *testing.T) {
	want := []string{"a0.png", "a01.png", "a1.png", "A2.png", "a010.png", "a99999999999999999999.png", "b1_9.png", "b1_10.png"}
	got := slices.Clone(want)
	slices.Reverse(got)
	Sort(got)
	assert.Equal(t, want, got)
}
