package dashboard

import (
	"net/http"
	"net/url"
	"slices"
)

// policy lets the page load only its own files and the pictures in its updates, and keeps it out of frames.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other web sites, which the user's browser can point at loopback, from the camera and the buttons.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !local(r.Host):
			http.Error(w, "the dashboard answers only to localhost and 127.0.0.1", http.StatusForbidden)
		case foreign(r):
			http.Error(w, "the dashboard answers only to its own page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// local reports whether a Host header names this machine in a way that no DNS server can. Any port will do, since
// an SSH tunnel may change it.
func local(host string) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, (&url.URL{Host: host}).Hostname())
}

// foreign reports whether another site's page made the request. Following a link to the page is harmless.
func foreign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	link := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	return !link && !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}
