package tracing

import (
	"slices"
	"strings"
	"testing"
)

func TestTheStandardVariablesSwitchTracingOnAndOff(t *testing.T) {
	t.Parallel()
	const endpoint = "EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 "
	for variables, want := range map[string]string{
		"":                                   "off",
		"SERVICE_NAME=games":                 "off",
		"EXPORTER_OTLP_ENDPOINT=":            "off",
		"EXPORTER_OTLP_PROTOCOL=grpc":        "off",
		"EXPORTER_OTLP_METRICS_ENDPOINT=a":   "off",
		endpoint + "SDK_DISABLED=True":       "off",
		endpoint + "TRACES_EXPORTER=none":    "off",
		endpoint:                             "on",
		endpoint + "SDK_DISABLED=false":      "on",
		"TRACES_EXPORTER=console,OTLP":       "on",
		endpoint + "TRACES_EXPORTER=zipkin":  "warning",
		"EXPORTER_OTLP_ENDPOINT=nearby:4318": "warning",

		"EXPORTER_OTLP_TRACES_ENDPOINT=https://127.0.0.1:1/v1/traces":                      "on",
		endpoint + "EXPORTER_OTLP_PROTOCOL=grpc":                                           "on",
		endpoint + "EXPORTER_OTLP_PROTOCOL=thrift":                                         "warning",
		endpoint + "EXPORTER_OTLP_PROTOCOL=thrift EXPORTER_OTLP_TRACES_PROTOCOL=http/json": "on",
	} {
		set := map[string]string{}
		for variable := range strings.FieldsSeq(variables) {
			name, value, _ := strings.Cut(variable, "=")
			set["OTEL_"+name] = value
		}
		protocol, err := protocolAskedFor(func(name string) string { return set[name] })
		if (protocol != "") != (want == "on") || (err != nil) != (want == "warning") {
			t.Errorf("%s: %q, %v; want %s", variables, protocol, err, want)
		}
	}
}

func FuzzVariablesGiveAKnownProtocolAndNoErrorQuotesTheEndpoint(f *testing.F) {
	f.Add("https://u:zebra@a", " GRPC", "console, otlp")
	f.Add("u:zebra@a", "", "")
	f.Fuzz(func(t *testing.T, endpoint, protocol, exporters string) {
		set := map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "OTEL_EXPORTER_OTLP_PROTOCOL": protocol, "OTEL_TRACES_EXPORTER": exporters}
		got, err := protocolAskedFor(func(name string) string { return set[name] })
		isQuoted := err != nil && strings.Contains(err.Error(), "zebra") && !strings.Contains(strings.ToLower(protocol+exporters), "zebra")
		if isQuoted || !slices.Contains([]string{"", "grpc", "http/json", "http/protobuf"}, got) || (got != "" && endpoint+exporters == "") {
			t.Errorf("%q gives %q, %v", set, got, err)
		}
	})
}
