package head

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// Describe writes how the profile was understood, and what its owner may not expect.
func (p *Profile) Describe(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, output := range p.Outputs {
		fmt.Fprintf(table, "%s (%s)\n  joint\trole\tside\trange\trest\tspeed\tdirection\n", output.Topic, output.Prototype().TypeName())
		for _, index := range output.Joints {
			j := &p.Joints[index]
			fmt.Fprintf(table, "  %s\t%s\t%s\t%g to %g %s\t%g\t%g\t%g\n",
				j.Name, cmp.Or(j.Role, "-"), cmp.Or(j.Side, "-"), j.Min, j.Max, j.Unit, j.Rest, j.Speed, j.Direction)
		}
	}
	for _, note := range slices.Concat(p.stuck(), NewMotors(p).Waiting()) {
		fmt.Fprintln(table, "note:", note)
	}
	return table.Flush()
}

// stuck names the joints that rest at the end of their range that they are asked to move towards.
func (p *Profile) stuck() (notes []string) {
	for i := range p.Joints {
		joint := &p.Joints[i]
		if joint.Role == Eyelid && joint.position(1) == joint.Rest {
			notes = append(notes, fmt.Sprintf("%s cannot close from its rest: check its rest and direction", joint.Name))
		}
		for n, pose := range append(p.Poses[:], p.FearPose) {
			if pose[i] != 0 && joint.position(pose[i]) == joint.Rest {
				notes = append(notes, fmt.Sprintf("pose %s cannot move %s: it rests at that end of its range", poseNames()[n], joint.Name))
			}
		}
	}
	return notes
}
