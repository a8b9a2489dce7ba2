// Package operation turns what a client sent into an operation that is safe to
// run: decoded, parsed, validated, within the limits of size and cost, and with
// its variables coerced. Every transport goes through it.
//
// No error from here repeats a value that the client sent, since any value may
// be a password.
package operation

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"unicode/utf8"

	fastjson "github.com/segmentio/encoding/json"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

// MaxRequestBytes is the most that a body, a query string or a socket's message holds.
const MaxRequestBytes = 128 << 10

// ErrTooLarge refuses a request of more than MaxRequestBytes.
var ErrTooLarge = fault.RequestTooLarge(MaxRequestBytes >> 10)

var errNotUTF8 = fault.RequestNotUtf8()

// Request is the parameters of a GraphQL request.
type Request struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    extensions     `json:"extensions"`
}

type extensions struct {
	PersistedQuery *persistedQuery `json:"persistedQuery"`
	// These take any JSON, so that a malformed trace context fails no request.
	TraceParent any `json:"traceparent"`
	TraceState  any `json:"tracestate"`
}

type persistedQuery struct {
	Version int    `json:"version"`
	Hash    string `json:"sha256Hash"`
}

// FromJSON reads a request from a POST's body or a subscribe message's payload.
func FromJSON(body []byte) (Request, error) {
	request := Request{Variables: map[string]any{}} // The decoder's own map would have room for 64.
	if err := Decode("The request", body, &request); err != nil {
		return Request{}, err
	}
	return request, request.check()
}

// FromURL reads a request from a GET's query string.
func FromURL(rawQuery string) (Request, error) {
	if len(rawQuery) > MaxRequestBytes {
		return Request{}, ErrTooLarge
	}
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return Request{}, fault.MalformedUrl()
	}
	request := Request{Query: values.Get("query"), OperationName: values.Get("operationName")}
	if !utf8.ValidString(request.Query) || !utf8.ValidString(request.OperationName) {
		return Request{}, errNotUTF8
	}
	if text := values.Get("variables"); text != "" {
		if err := Decode("variables", []byte(text), &request.Variables); err != nil {
			return Request{}, err
		}
	}
	if text := values.Get("extensions"); text != "" {
		if err := Decode("extensions", []byte(text), &request.Extensions); err != nil {
			return Request{}, err
		}
	}
	return request, request.check()
}

func (r Request) check() error {
	if r.Query == "" && r.Extensions.PersistedQuery == nil {
		return fault.NoQuery()
	}
	return nil
}

// Text with more than maxQuickBrackets brackets skips the quick decoder, whose time grows with
// the square of the depth of nesting.
const maxQuickBrackets = 128

// Decode reads one JSON object. Its errors leave out encoding/json's text,
// which quotes the input.
func Decode(what string, text []byte, into any) error {
	if !utf8.Valid(text) {
		return errNotUTF8
	}
	if decodeQuickly(text, into) {
		return nil
	}
	return decodeSlowly(what, text, into)
}

func decodeQuickly(text []byte, into any) (ok bool) {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > maxQuickBrackets {
		return false
	}
	defer func() { _ = recover() }() // A socket's goroutine has nothing above it to catch a panic.
	rest, err := fastjson.Parse(text, into, fastjson.UseNumber)
	return err == nil && len(rest) == 0
}

// decodeSlowly takes whatever the quick decoder did not accept, and words the error.
func decodeSlowly(what string, text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) == 0 {
		return nil
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return fault.MalformedJson(what)
	case mismatch.Field == "":
		return fault.NotAJsonObject(what)
	default:
		return fault.WrongJsonType(mismatch.Field)
	}
}
