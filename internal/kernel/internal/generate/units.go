package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/limbic/limbic/internal/kernel/internal/recipe"
)

func (s isa) float(x float32) reg.VecVirtual { return s.constant(math.Float32bits(x)) }

func (s isa) logistic() {
	s.begin("logistic", "func(x, bias *float32, n int)")
	x, bias := word("x"), word("bias")
	low, high := s.float(-recipe.Saturation), s.float(recipe.Saturation)
	log2e, rounder, one := s.float(math.Log2E), s.float(recipe.Rounder), s.float(1)
	leading := s.float(recipe.Exp5)
	following := []reg.VecVirtual{s.float(recipe.Exp4), s.float(recipe.Exp3), s.float(recipe.Exp2), s.float(recipe.Exp1), one}

	count("loop", word("n"), s.lanes, func(i reg.Register) {
		f, shifted, p := s.vector(), s.vector(), s.vector()
		build.VMOVUPS(element(bias, i), f)
		build.VSUBPS(element(x, i), f, f)
		build.VMAXPS(low, f, f)
		build.VMINPS(high, f, f)
		build.VMULPS(log2e, f, f)
		build.VADDPS(rounder, f, shifted)
		build.VSUBPS(rounder, shifted, p)
		build.VSUBPS(p, f, f)
		partial := leading
		for _, coefficient := range following {
			build.VMULPS(f, partial, p)
			build.VADDPS(coefficient, p, p)
			partial = p
		}
		build.VPSLLD(operand.Imm(recipe.MantissaBits), shifted, shifted)
		build.VPADDD(shifted, p, p)
		build.VADDPS(one, p, p)
		build.VDIVPS(p, one, p)
		build.VMOVUPS(p, element(x, i))
	})
	end()
}

func (s isa) correct() {
	s.begin("correct", "func(p, bias, target *float32, n int, rate float32)")
	p, bias, target, rate := word("p"), word("bias"), word("target"), s.spread("rate")
	count("loop", word("n"), s.lanes, func(i reg.Register) {
		delta, threshold := s.vector(), s.vector()
		build.VMOVUPS(element(target, i), delta)
		build.VSUBPS(element(p, i), delta, delta)
		build.VMULPS(rate, delta, delta)
		build.VMOVUPS(element(bias, i), threshold)
		build.VSUBPS(delta, threshold, threshold)
		build.VMOVUPS(delta, element(p, i))
		build.VMOVUPS(threshold, element(bias, i))
	})
	end()
}
