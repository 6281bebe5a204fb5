// Command generate writes the kernel package's AVX2 and AVX-512 loops. Each
// loop is described once, for vectors of any width.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const floatBytes = 4

// isa is an instruction set.
type isa struct {
	suffix string
	lanes  int
	vector func() reg.VecVirtual
	// keep stores at dst those lanes of index where x > bound, and returns a
	// register with a bit set for each of them.
	keep func(dst operand.Mem, index, x, bound reg.VecVirtual) reg.GPVirtual
}

func main() {
	build.ConstraintExpr("amd64,!purego")
	numbers := laneNumbers()
	for _, set := range []isa{
		{"AVX2", 8, build.YMM, keepByTable(bitPositions())},
		{"AVX512", 16, build.ZMM, keepByMask},
	} {
		set.sum()
		set.add()
		set.logistic()
		set.correct()
		set.sample(numbers)
		set.above(numbers)
	}
	build.Generate()
}

func (s isa) begin(name, signature string) {
	build.TEXT(name+s.suffix, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// word loads a pointer or integer parameter.
func word(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// spread copies a 32-bit parameter to every lane.
func (s isa) spread(name string) reg.VecVirtual {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := s.vector()
	build.VBROADCASTSS(parameter.Addr, v)
	return v
}

// constant copies 32 bits to every lane.
func (s isa) constant(bits uint32) reg.VecVirtual {
	scalar, v := build.GP32(), s.vector()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

// element addresses the i-th 32-bit element after base.
func element(base, i reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: i, Scale: floatBytes}
}

// count repeats body for i = 0, step, 2*step and so on below n, and at least once.
func count(label string, n reg.Register, step int, body func(i reg.Register)) {
	i := build.GP64()
	build.XORQ(i, i)
	build.Label(label)
	body(i)
	build.ADDQ(operand.U32(step), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef(label))
}
