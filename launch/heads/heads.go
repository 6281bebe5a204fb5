// Package heads holds the head profiles that ship with Limbic.
package heads

import "embed"

// Files holds one NAME.yaml for each shipped profile.
//
//go:embed *.yaml
var Files embed.FS
