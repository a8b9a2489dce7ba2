package server

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/rs/cors"
)

var originPattern = regexp.MustCompile(`^(\*|[a-z][a-z0-9+.-]*://[^/?#@\s]+)$`)

var localHosts = []string{"localhost", "127.0.0.1", "[::1]"}

// withLocalhost adds localhost, at any port, to some origins.
func withLocalhost(origins []string) []string {
	origins = slices.Clone(origins)
	for _, scheme := range []string{"http://", "https://"} {
		for _, host := range localHosts {
			origins = append(origins, scheme+host, scheme+host+":*")
		}
	}
	return origins
}

// newReturnOrigins returns the rule for where a sign-in with the provider may end. On a public site,
// whatever listens on a visitor's own machine gets their identity only if the operator has listed it.
func newReturnOrigins(allowed []string, publicURL string) (*cors.Cors, error) {
	allowed = slices.DeleteFunc(slices.Clone(allowed), allowsStrangers)
	site, err := url.Parse(publicURL)
	if err != nil {
		return nil, err
	}
	if publicURL == "" || slices.Contains(localHosts, strings.TrimSuffix(site.Host, ":"+site.Port())) {
		allowed = withLocalhost(allowed)
	}
	return newOrigins(allowed)
}

// newOrigins returns the rule for which pages may call the API. No cookie
// authorises a call, so CORS's credentials stay off.
func newOrigins(allowed []string) (*cors.Cors, error) {
	var origins []string
	for _, entry := range allowed {
		origin := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(entry)), "/")
		if origin == "" {
			continue
		}
		if !originPattern.MatchString(origin) || strings.Count(origin, "*") > 1 {
			return nil, fmt.Errorf("allowed origin %q is not of the form https://example.com or https://*.example.com", entry)
		}
		origins = append(origins, withoutDefaultPort(origin))
	}
	options := cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"X-Request-Id", "Retry-After"},
		MaxAge:         7200,
	}
	if len(origins) == 0 { // The library would allow all.
		options.AllowOriginFunc = func(string) bool { return false }
	}
	return cors.New(options), nil
}

var boundedWildcard = regexp.MustCompile(`\*\.[^.]+\.[^.]|[^/]:\*/?$`)

// allowsStrangers reports whether an allowed origin has a wildcard for more than one domain's subdomains
// or one host's ports. Such a page may call the API, but must not be handed a visitor's identity.
func allowsStrangers(entry string) bool {
	return strings.Contains(entry, "*") && !boundedWildcard.MatchString(strings.TrimSpace(entry))
}

// withCORS lets pages from the allowed origins call a route.
func (s *Server) withCORS(route http.Handler) http.Handler {
	route = s.origins.Handler(route)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A browser sends OPTIONS first, and makes no call if the answer does not allow its origin.
		if r.Method == http.MethodOptions && !s.originAllowed(r) {
			s.logRefusedOrigin(r)
		}
		route.ServeHTTP(w, r)
	})
}

// originAllowed reports whether a request comes from an allowed page, or from no page
// at all: only browsers send Origin. Browsers leave this check to the server for a WebSocket.
func (s *Server) originAllowed(r *http.Request) bool {
	return r.Header.Get("Origin") == "" || s.origins.OriginAllowed(r) || s.isOwnOrigin(r)
}

// isOwnOrigin reports whether a request comes from one of the site's own pages: its
// Origin is the public URL, or names the host that the request was sent to.
func (s *Server) isOwnOrigin(r *http.Request) bool {
	page, err := url.Parse(strings.ToLower(r.Header.Get("Origin")))
	if err != nil || page.Host == "" {
		return false
	}
	origin := withoutDefaultPort(page.Scheme + "://" + page.Host)
	return origin == s.config.PublicURL || origin == withoutDefaultPort(page.Scheme+"://"+strings.ToLower(r.Host))
}

// logRefusedOrigin shows the operator the values that did not match. Anyone can cause
// this line, so it is short, and rare after the first few.
func (s *Server) logRefusedOrigin(r *http.Request) {
	s.originLog.Do(func() {
		s.logger.Warn("refused a page's origin: set --public-url if it is this site, or else add it to --allowed-origins",
			"origin", fmt.Sprintf("%.200s", r.Header.Get("Origin")), "host", fmt.Sprintf("%.200s", r.Host),
			"public_url", s.config.PublicURL)
	})
}

// withoutDefaultPort writes an origin as browsers do.
func withoutDefaultPort(origin string) string {
	switch {
	case strings.HasPrefix(origin, "https://"):
		return strings.TrimSuffix(origin, ":443")
	case strings.HasPrefix(origin, "http://"):
		return strings.TrimSuffix(origin, ":80")
	default:
		return origin
	}
}
