package cyclone

import (
	"sync"

	"github.com/limbic/limbic/internal/dds"
)

// directory turns the instance handles, by which Cyclone's callbacks name endpoints, into GUIDs.
type directory struct {
	guids sync.Map
}

func (d *directory) note(handle uint64, guid dds.GUID, present bool) {
	if present {
		d.guids.Store(handle, guid)
	} else {
		d.guids.Delete(handle)
	}
}

func (d *directory) find(handle uint64) dds.GUID {
	value, _ := d.guids.Load(handle)
	guid, _ := value.(dds.GUID)
	return guid
}
