// Package web serves the browser client: one page and its assets, embedded in
// the binary. The client is plain ES modules with no build step, and talks to
// the server through the public GraphQL API alone.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
)

//go:embed static
var static embed.FS

// screens are the addresses that the client's router draws. Each is answered
// with the page, so that a link to one works from a cold start.
var screens = []string{
	"/{$}",
	"/play/{kind}",
	"/game/{id}",
	"/solver",
	"/races",
	"/race/{id}",
	"/join/{code}",
	"/leaderboards",
	"/statistics",
	"/player/{id}",
	"/chat",
	"/account",
}

// policy lets the page load and call its own origin only. Trusted Types with
// no policy makes innerHTML and its kin throw, so no text can become markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// Handler serves the client at the root of a site.
func Handler() http.Handler {
	mux := http.NewServeMux()
	page := load("static/index.html")
	for _, screen := range screens {
		mux.Handle("GET "+screen, page)
	}
	// Walking an embedded tree cannot fail.
	_ = fs.WalkDir(static, "static/assets", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			mux.Handle("GET "+strings.TrimPrefix(name, "static"), load(name))
		}
		return nil
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			http.NotFound(w, r)
			return
		}
		// A person with a mistyped link gets the client's own screen for it.
		w.Header().Set("Content-Type", page.contentType)
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page.content)
	})

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
		// An address can hold an invite code.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}
