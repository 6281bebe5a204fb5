package msgs

// GetParametersRequest asks for values.
type GetParametersRequest struct {
	Names []string
}

// TypeName implements Message.
func (*GetParametersRequest) TypeName() string { return "rcl_interfaces/srv/GetParameters_Request" }

// GetParametersResponse holds one value per name asked for.
type GetParametersResponse struct {
	Values []ParameterValue
}

// TypeName implements Message.
func (*GetParametersResponse) TypeName() string { return "rcl_interfaces/srv/GetParameters_Response" }

// GetParameterTypesRequest asks for types.
type GetParameterTypesRequest struct {
	Names []string
}

// TypeName implements Message.
func (*GetParameterTypesRequest) TypeName() string {
	return "rcl_interfaces/srv/GetParameterTypes_Request"
}

// GetParameterTypesResponse holds one type per name asked for.
type GetParameterTypesResponse struct {
	Types []uint8
}

// TypeName implements Message.
func (*GetParameterTypesResponse) TypeName() string {
	return "rcl_interfaces/srv/GetParameterTypes_Response"
}

// SetParametersRequest asks for changes that each stand alone.
type SetParametersRequest struct {
	Parameters []Parameter
}

// TypeName implements Message.
func (*SetParametersRequest) TypeName() string { return "rcl_interfaces/srv/SetParameters_Request" }

// SetParametersResponse holds one result per change.
type SetParametersResponse struct {
	Results []SetParametersResult
}

// TypeName implements Message.
func (*SetParametersResponse) TypeName() string { return "rcl_interfaces/srv/SetParameters_Response" }

// SetParametersAtomicallyRequest asks for all of its changes or none.
type SetParametersAtomicallyRequest struct {
	Parameters []Parameter
}

// TypeName implements Message.
func (*SetParametersAtomicallyRequest) TypeName() string {
	return "rcl_interfaces/srv/SetParametersAtomically_Request"
}

// SetParametersAtomicallyResponse holds the joint result.
type SetParametersAtomicallyResponse struct {
	Result SetParametersResult
}

// TypeName implements Message.
func (*SetParametersAtomicallyResponse) TypeName() string {
	return "rcl_interfaces/srv/SetParametersAtomically_Response"
}

// ListParametersRequest asks for the names under Prefixes; a zero Depth has no limit.
type ListParametersRequest struct {
	Prefixes []string
	Depth    uint64
}

// TypeName implements Message.
func (*ListParametersRequest) TypeName() string { return "rcl_interfaces/srv/ListParameters_Request" }

// ListParametersResponse holds the names found.
type ListParametersResponse struct {
	Result ListParametersResult
}

// TypeName implements Message.
func (*ListParametersResponse) TypeName() string { return "rcl_interfaces/srv/ListParameters_Response" }

// DescribeParametersRequest asks for descriptors.
type DescribeParametersRequest struct {
	Names []string
}

// TypeName implements Message.
func (*DescribeParametersRequest) TypeName() string {
	return "rcl_interfaces/srv/DescribeParameters_Request"
}

// DescribeParametersResponse holds one descriptor per name asked for.
type DescribeParametersResponse struct {
	Descriptors []ParameterDescriptor
}

// TypeName implements Message.
func (*DescribeParametersResponse) TypeName() string {
	return "rcl_interfaces/srv/DescribeParameters_Response"
}
