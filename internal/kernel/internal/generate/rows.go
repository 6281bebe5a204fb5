package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowParameters = "vector *float32, n int, data *float32, stride int, active []int32, levels []float32"
	// widestBlock is how many vectors of a row are handled at once. It leaves
	// half of AVX2's registers free.
	widestBlock = 8
)

// rowPass describes a pass over the active rows of a matrix. It goes by blocks
// of columns, holding one register for each vector of the block.
type rowPass struct {
	before, after func(held reg.VecVirtual, vector operand.Mem)
	// visit handles one vector of one row. level is nil for binary senders.
	visit func(held, level reg.VecVirtual, weights operand.Mem)
}

func (s isa) sum() {
	s.begin("sum", "func("+rowParameters+")")
	s.walk(rowPass{
		before: func(total reg.VecVirtual, _ operand.Mem) { build.VXORPS(total, total, total) },
		visit: func(total, level reg.VecVirtual, weights operand.Mem) {
			build.VADDPS(s.scaled(weights, level), total, total)
		},
		after: func(total reg.VecVirtual, dst operand.Mem) { build.VMOVUPS(total, dst) },
	})
}

func (s isa) add() {
	s.begin("add", "func("+rowParameters+", low, high float32)")
	low, high := s.spread("low"), s.spread("high")
	s.walk(rowPass{
		before: func(delta reg.VecVirtual, src operand.Mem) { build.VMOVUPS(src, delta) },
		visit: func(delta, level reg.VecVirtual, weights operand.Mem) {
			w := s.vector()
			build.VADDPS(weights, s.scaled(delta, level), w)
			build.VMAXPS(low, w, w)
			build.VMINPS(high, w, w)
			build.VMOVUPS(w, weights)
		},
		after: func(reg.VecVirtual, operand.Mem) {},
	})
}

func (s isa) scaled(x operand.Op, level reg.VecVirtual) operand.Op {
	if level == nil {
		return x
	}
	product := s.vector()
	build.VMULPS(x, level, product)
	return product
}

// walk emits the pass twice, for binary and for graded senders. There must be
// at least one active row.
func (s isa) walk(pass rowPass) {
	a := rowArguments{
		vector: word("vector"), n: word("n"), data: word("data"), stride: word("stride"),
		active: build.Load(build.Param("active").Base(), build.GP64()),
		rows:   build.Load(build.Param("active").Len(), build.GP64()),
	}
	levels := build.Load(build.Param("levels").Base(), build.GP64())
	build.TESTQ(levels, levels)
	build.JNZ(operand.LabelRef("graded"))
	s.blocks("binary", pass, a)
	build.Label("graded")
	a.levels = levels
	s.blocks("graded", pass, a)
}

type rowArguments struct{ vector, n, data, stride, active, rows, levels reg.Register }

// blocks covers n columns with ever narrower blocks, then returns.
func (s isa) blocks(name string, pass rowPass, a rowArguments) {
	for vectors := widestBlock; vectors > 0; vectors /= 2 {
		label, columns := fmt.Sprint(name, vectors), vectors*s.lanes
		build.Label(label)
		build.CMPQ(a.n, operand.U32(columns))
		build.JLT(operand.LabelRef(label + "_done"))
		s.block(label+"_row", vectors, pass, a)
		build.ADDQ(operand.U32(columns*floatBytes), a.vector)
		build.ADDQ(operand.U32(columns*floatBytes), a.data)
		build.SUBQ(operand.U32(columns), a.n)
		build.JMP(operand.LabelRef(label))
		build.Label(label + "_done")
	}
	end()
}

func (s isa) block(label string, vectors int, pass rowPass, a rowArguments) {
	at := func(base reg.Register, v int) operand.Mem {
		return operand.Mem{Base: base, Disp: v * s.lanes * floatBytes}
	}
	held := make([]reg.VecVirtual, vectors)
	for v := range held {
		held[v] = s.vector()
		pass.before(held[v], at(a.vector, v))
	}
	count(label, a.rows, 1, func(i reg.Register) {
		row := build.GP64()
		build.MOVLQSX(element(a.active, i), row)
		var level reg.VecVirtual
		if a.levels != nil {
			level = s.vector()
			build.VBROADCASTSS(element(a.levels, row), level)
		}
		build.IMULQ(a.stride, row)
		build.LEAQ(element(a.data, row), row)
		for v := range held {
			pass.visit(held[v], level, at(row, v))
		}
	})
	for v := range held {
		pass.after(held[v], at(a.vector, v))
	}
}
