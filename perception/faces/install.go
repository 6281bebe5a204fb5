package faces

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

// The path of the loaded library that holds cv::getTickCount, or NULL.
static const char *opencv_library(void) {
	Dl_info info;
	void *function = dlsym(RTLD_DEFAULT, "_ZN2cv12getTickCountEv");
	return function && dladdr(function, &info) ? info.dli_fname : NULL;
}
*/
import "C"

import (
	"fmt"
	"os"
	"path/filepath"
)

// openCVData finds a file of share/opencv4 in the install that this program was loaded with.
func openCVData(name string) (string, error) {
	library := C.GoString(C.opencv_library())
	if resolved, err := filepath.EvalSymlinks(library); err == nil {
		library = resolved
	}
	for _, prefix := range []string{"../..", "../../.."} { // from lib/, or lib/ARCHITECTURE/
		path := filepath.Join(library, prefix, "share", "opencv4", name)
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("the OpenCV install that holds %q lacks share/opencv4/%s", library, name)
}
