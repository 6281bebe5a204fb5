package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/limbic/limbic/internal/kernel/internal/recipe"
)

// greater is VCMPPS's predicate for >, false on NaN.
const greater = operand.U8(0x1e)

func (s isa) above(numbers operand.Mem) {
	s.begin("above", "func(dst *int32, x *float32, n int, threshold float32) int")
	threshold := s.spread("threshold")
	s.selectAbove(numbers, func(reg.VecVirtual) reg.VecVirtual { return threshold })
}

func (s isa) sample(numbers operand.Mem) {
	s.begin("sample", "func(dst *int32, x *float32, n int, key uint32) int")
	key, unit := s.spread("key"), s.float(1.0/(1<<recipe.UniformBits))
	first, second := s.constant(recipe.Multiplier1), s.constant(recipe.Multiplier2)
	s.selectAbove(numbers, func(index reg.VecVirtual) reg.VecVirtual {
		h := s.vector()
		mix := func(shift uint64, multiplier reg.VecVirtual) {
			shifted := s.vector()
			build.VPSRLD(operand.Imm(shift), h, shifted)
			build.VXORPS(shifted, h, h)
			build.VPMULLD(multiplier, h, h)
		}
		build.VPADDD(key, index, h)
		mix(recipe.Shift1, first)
		mix(recipe.Shift2, second)
		build.VPSRLD(operand.Imm(32-recipe.UniformBits), h, h)
		build.VCVTDQ2PS(h, h)
		build.VMULPS(unit, h, h)
		return h
	})
}

// selectAbove lists in dst each index at which x exceeds its bound, and returns
// their number. Whole vectors are stored, but never past dst[n-1].
func (s isa) selectAbove(numbers operand.Mem, bound func(index reg.VecVirtual) reg.VecVirtual) {
	dst, x, found := word("dst"), word("x"), build.GP64()
	index, step := s.vector(), s.constant(uint32(s.lanes))
	build.VMOVUPS(numbers, index)
	build.XORQ(found, found)
	count("loop", word("n"), s.lanes, func(i reg.Register) {
		values := s.vector()
		build.VMOVUPS(element(x, i), values)
		bits := s.keep(element(dst, found), index, values, bound(index))
		build.POPCNTQ(bits, bits)
		build.ADDQ(bits, found)
		build.VPADDD(step, index, index)
	})
	build.Store(found, build.ReturnIndex(0))
	end()
}

func keepByMask(dst operand.Mem, index, x, bound reg.VecVirtual) reg.GPVirtual {
	mask, kept, bits := build.K(), build.ZMM(), build.GP64()
	build.VCMPPS(greater, bound, x, mask)
	build.VPCOMPRESSD_Z(index, mask, kept) // compressing straight to memory is slow on AMD
	build.VMOVUPS(kept, dst)
	build.KMOVW(mask, bits.As32())
	return bits
}

// keepByTable stands in for the compress instruction that AVX2 lacks.
func keepByTable(positions operand.Mem) func(operand.Mem, reg.VecVirtual, reg.VecVirtual, reg.VecVirtual) reg.GPVirtual {
	return func(dst operand.Mem, index, x, bound reg.VecVirtual) reg.GPVirtual {
		kept, table, bits := build.YMM(), build.GP64(), build.GP64()
		build.VCMPPS(greater, bound, x, kept)
		build.VMOVMSKPS(kept, bits.As32())
		build.LEAQ(positions, table)
		build.VPMOVZXBD(operand.Mem{Base: table, Index: bits, Scale: 8}, kept)
		build.VPERMD(index, kept, kept)
		build.VMOVUPS(kept, dst)
		return bits
	}
}

// laneNumbers declares the numbers 0 to 15.
func laneNumbers() operand.Mem {
	table := build.GLOBL("laneNumbers", attr.RODATA|attr.NOPTR)
	for i := range 16 {
		build.DATA(i*floatBytes, operand.U32(i))
	}
	return table
}

// bitPositions declares, for each byte, eight bytes that list its set bits.
func bitPositions() operand.Mem {
	table := build.GLOBL("bitPositions", attr.RODATA|attr.NOPTR)
	for mask := range 256 {
		var positions operand.U64
		for bit := 7; bit >= 0; bit-- {
			if mask>>bit&1 == 1 {
				positions = positions<<8 | operand.U64(bit)
			}
		}
		build.DATA(mask*8, positions)
	}
	return table
}
