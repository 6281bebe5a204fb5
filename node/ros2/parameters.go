package ros2

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// parameters answers the six parameter services.
type parameters struct {
	node      string
	configure func(params.Params) error
	announce  func(*msgs.ParameterEvent)

	mutex  sync.Mutex
	values params.Params
}

func serveParameters(node *rcl.Node, values params.Params, configure func(params.Params) error) error {
	announce, err := announcer(node, "/parameter_events", new(msgs.ParameterEvent))
	if err != nil {
		return err
	}
	p := &parameters{node: node.Name(), configure: configure, announce: announce, values: values}
	declared := p.newEvent()
	for _, d := range params.Declarations() {
		declared.NewParameters = append(declared.NewParameters, msgs.Parameter{Name: d.Name, Value: valueIn(values, d.Name)})
	}
	announce(declared)
	return cmp.Or(
		rcl.Serve(node, "~/get_parameters", p.get),
		rcl.Serve(node, "~/get_parameter_types", p.types),
		rcl.Serve(node, "~/set_parameters", p.set),
		rcl.Serve(node, "~/set_parameters_atomically", p.setAtomically),
		rcl.Serve(node, "~/describe_parameters", p.describe),
		rcl.Serve(node, "~/list_parameters", list),
	)
}

func (p *parameters) newEvent() *msgs.ParameterEvent {
	return &msgs.ParameterEvent{Stamp: msgs.NewTime(sinceEpoch()), Node: p.node}
}

// each answers for every name, or, as ROS does, for none if one is unknown.
func each[T any](p *parameters, names []string, answer func(params.Declaration, msgs.ParameterValue) T) (answers []T) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, name := range names {
		d, err := params.Find(name)
		if err != nil {
			return nil
		}
		answers = append(answers, answer(d, valueIn(p.values, name)))
	}
	return answers
}

func (p *parameters) get(request *msgs.GetParametersRequest) *msgs.GetParametersResponse {
	value := func(_ params.Declaration, value msgs.ParameterValue) msgs.ParameterValue { return value }
	return &msgs.GetParametersResponse{Values: each(p, request.Names, value)}
}

func (p *parameters) types(request *msgs.GetParameterTypesRequest) *msgs.GetParameterTypesResponse {
	tag := func(_ params.Declaration, value msgs.ParameterValue) uint8 { return value.Type }
	return &msgs.GetParameterTypesResponse{Types: each(p, request.Names, tag)}
}

func (p *parameters) describe(request *msgs.DescribeParametersRequest) *msgs.DescribeParametersResponse {
	return &msgs.DescribeParametersResponse{Descriptors: each(p, request.Names, descriptor)}
}

func descriptor(d params.Declaration, value msgs.ParameterValue) msgs.ParameterDescriptor {
	described := msgs.ParameterDescriptor{Name: d.Name, Type: value.Type, Description: d.Description, ReadOnly: !d.Live}
	switch {
	case d.Range != nil && value.Type == msgs.ParameterInteger:
		described.IntegerRange = []msgs.IntegerRange{{FromValue: int64(d.Range[0]), ToValue: int64(d.Range[1])}}
	case d.Range != nil:
		described.FloatingPointRange = []msgs.FloatingPointRange{{FromValue: d.Range[0], ToValue: d.Range[1]}}
	case len(d.Choices) > 0:
		described.AdditionalConstraints = d.Takes()
	}
	return described
}

func (p *parameters) set(request *msgs.SetParametersRequest) *msgs.SetParametersResponse {
	response := new(msgs.SetParametersResponse)
	for _, change := range request.Parameters {
		response.Results = append(response.Results, resultOf(p.apply(change)))
	}
	return response
}

func (p *parameters) setAtomically(request *msgs.SetParametersAtomicallyRequest) *msgs.SetParametersAtomicallyResponse {
	return &msgs.SetParametersAtomicallyResponse{Result: resultOf(p.apply(request.Parameters...))}
}

func resultOf(err error) msgs.SetParametersResult {
	if err != nil {
		return msgs.SetParametersResult{Reason: err.Error()}
	}
	return msgs.SetParametersResult{Successful: true}
}

// apply makes all of the changes or none. A fixed parameter accepts the value that it has, so that
// a dumped file loads.
func (p *parameters) apply(changes ...msgs.Parameter) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	next, event := p.values, p.newEvent()
	for _, change := range changes {
		d, err := params.Find(change.Name)
		if err != nil {
			return err
		}
		if err := next.Set(d.Name, goValue(change.Value)); err != nil {
			return err
		}
		value := valueIn(next, d.Name)
		if !d.Live && !reflect.DeepEqual(value, valueIn(p.values, d.Name)) {
			return fmt.Errorf("parameter %s is read at start-up: give it with -p or in a parameter file, and restart the node", d.Name)
		}
		event.ChangedParameters = append(event.ChangedParameters, msgs.Parameter{Name: d.Name, Value: value})
	}
	if err := p.configure(next); err != nil {
		return err
	}
	p.values = next
	p.announce(event)
	return nil
}

func list(request *msgs.ListParametersRequest) *msgs.ListParametersResponse {
	shallow := func(name string) bool { return request.Depth == 0 || uint64(strings.Count(name, ".")) < request.Depth }
	var found msgs.ListParametersResult
	for _, d := range params.Declarations() {
		under := func(prefix string) bool {
			rest, inGroup := strings.CutPrefix(d.Name, prefix+".")
			return d.Name == prefix || inGroup && shallow(rest)
		}
		if len(request.Prefixes) == 0 && shallow(d.Name) || slices.ContainsFunc(request.Prefixes, under) {
			found.Names = append(found.Names, d.Name)
			if dot := strings.LastIndex(d.Name, "."); dot >= 0 && !slices.Contains(found.Prefixes, d.Name[:dot]) {
				found.Prefixes = append(found.Prefixes, d.Name[:dot])
			}
		}
	}
	return &msgs.ListParametersResponse{Result: found}
}
