package server

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/vektah/gqlparser/v2/formatter"
)

const readyTimeout = 2 * time.Second

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/graphql", s.withCORS(http.HandlerFunc(s.serveGraphQL)))
	mux.Handle("GET /schema.graphql", s.withCORS(s.schemaFile()))
	mux.Handle("/export", s.withCORS(http.HandlerFunc(s.serveExport)))
	if s.config.WriteResults != nil {
		mux.Handle("/groups/{id}/results.csv", s.withCORS(http.HandlerFunc(s.serveResults)))
	}
	mux.HandleFunc(cookieRoute, s.serveCookie)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { plain(w, http.StatusOK, "ok") })
	mux.HandleFunc("GET /readyz", s.serveReady)
	registerPlayground(mux)
	if s.config.Provider != nil {
		s.registerProvider(mux)
	}
	if s.config.Web != nil {
		mux.Handle("/", s.config.Web)
	}
	return mux
}

func (s *Server) schemaFile() http.Handler {
	text := sync.OnceValue(func() []byte {
		var text bytes.Buffer
		formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatSchema(s.config.Schema.Schema())
		return text.Bytes()
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(text()))
	})
}

func (s *Server) serveReady(w http.ResponseWriter, _ *http.Request) {
	switch {
	case s.draining.Load():
		plain(w, http.StatusServiceUnavailable, "draining")
	case s.checkReady() != nil:
		plain(w, http.StatusServiceUnavailable, "the database is out of reach, read-only or full")
	default:
		plain(w, http.StatusOK, "ok")
	}
}

// checkReady shares one check among concurrent callers, since anyone may ask.
func (s *Server) checkReady() error {
	if s.config.Ready == nil {
		return nil
	}
	_, err, _ := s.readiness.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), readyTimeout)
		defer cancel()
		return nil, s.config.Ready(ctx)
	})
	return err
}

func plain(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, text, status)
}
