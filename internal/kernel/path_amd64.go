//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run ./internal/generate -out loops_amd64.s -stubs loops_amd64.go -pkg kernel

// vectorPaths lists what this processor can run, the fastest first.
func vectorPaths() (paths []*path) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
		paths = append(paths, &path{"avx512", 16, sumAVX512, addAVX512, logisticAVX512, correctAVX512, sampleAVX512, aboveAVX512})
	}
	if cpu.X86.HasAVX2 {
		paths = append(paths, &path{"avx2", 8, sumAVX2, addAVX2, logisticAVX2, correctAVX2, sampleAVX2, aboveAVX2})
	}
	return paths
}
