# The part of scripts/measure that sets this server against another. Both use one
# PostgreSQL and take turns. The one that waits is frozen, so that its background
# work is not counted in the other's figures.

declare -A shapes=(
  [small]="--races 50 --race-size 4 --guess-every 1s --duration 5s"
  [crowd]="--races 1 --race-size 100 --guess-every 2s --duration 6s"
)
# By server: its process ids, and the flags that point the load at them.
declare -A pids targets

# go_to HOST sets the address of the next server, and what its command must begin with.
go_to() {
  [[ -v ROUND_TRIP_MS ]] || return 0
  host=$(grep -oP "\b$1=\K\S+" <<<"$NETWORK") || { echo "The network has no host $1." >&2; exit 2; }
  there=(env "PATH=$PATH:/usr/sbin" ip netns exec "$1")
}

# free_port prints a loopback port that is unused, as are the two below it that Nakama also takes.
free_port() {
  local port
  while port=$((20000 + RANDOM % 10000)) && { is_open "$port" || is_open $((port - 1)) || is_open $((port - 3)); }; do :; done
  echo "$port"
}
is_open() { grep -qsi "^ *[0-9]*: [0-9a-f]*:$(printf %04x "$1") " /proc/net/tcp /proc/net/tcp6; }

# await LOG COMMAND... waits until a command passes, unless the newest process dies.
await() {
  until "${@:2}" >/dev/null 2>&1; do
    kill -0 "${nodes[-1]}" || { cat "$1" >&2; exit 1; }
    sleep 0.1
  done
}

start_postgres() {
  local bin=${MASTERMIND_POSTGRES_BIN_DIR:-$(pg_config --bindir)} as=()
  mkdir "$work/postgres"
  if ((EUID == 0)); then
    chown postgres "$work/postgres"
    as=(setpriv --reuid postgres --regid postgres --clear-groups)
  fi
  go_to database
  database_host=$host database_port=$(free_port)
  (cd / && "${as[@]}" "$bin/initdb" -D "$work/postgres" -U measure -A trust -E UTF8 --no-locale --no-sync >/dev/null)
  [[ ! -v ROUND_TRIP_MS ]] || echo 'host all all samenet trust' >>"$work/postgres/pg_hba.conf"
  (cd / && exec "${there[@]}" "${as[@]}" "$bin/postgres" -D "$work/postgres" -h "$host" -p "$database_port" -k '') >"$work/postgres.log" 2>&1 &
  nodes+=($!)
  await "$work/postgres.log" sql 'SELECT'
}
sql() { psql -Xq -h "$database_host" -p "$database_port" -U measure postgres -c "$1"; }
address_of() { echo "measure@$database_host:$database_port/$1?sslmode=disable"; }

start_nats() {
  local port
  port=$(free_port)
  go_to nats
  PATH=$PATH:/usr/sbin "${there[@]}" nats-server --addr "$host" --port "$port" >"$work/nats.log" 2>&1 &
  nodes+=($!)
  await "$work/nats.log" grep -q 'Server is ready' "$work/nats.log"
  nats_url=nats://$host:$port targets[ours]=" --cpu nats=${nodes[-1]}"
}

# start_mastermind NAME BINARY FLAGS...
start_mastermind() {
  sql "CREATE DATABASE $1"
  for ((n = 1; n <= ${NODES:-1}; n++)); do
    go_to "node$n"
    server=$2 start_node "$1$n" --database-url "postgres://$(address_of "$1")" "${@:3}"
    pids[$1]+=" ${nodes[-1]}" targets[$1]+=" --url $(api "$1$n") --cpu node$n=${nodes[-1]}"
  done
}

# Unless told otherwise, Nakama reports to its makers and listens on every interface.
start_nakama() {
  local port
  port=$(free_port)
  sql 'CREATE DATABASE nakama'
  go build -o "$work/nakama-load" ./scripts/nakama
  export NAKAMA_TELEMETRY=0
  "$1" migrate up --database.address "$(address_of nakama)" >"$work/nakama.log" 2>&1 || { cat "$work/nakama.log" >&2; exit 1; }
  "$1" --database.address "$(address_of nakama)" --database.max_open_conns 16 --database.max_idle_conns 16 \
    --socket.address 127.0.0.1 --socket.port "$port" --console.address 127.0.0.1 --console.port "$(free_port)" \
    --runtime.path "$PWD/scripts/nakama" --data_dir "$work/nakama-data" --logger.level warn \
    --session.token_expiry_sec 3600 >"$work/nakama.log" 2>&1 &
  nodes+=($!)
  await "$work/nakama.log" curl -fsS "http://127.0.0.1:$port/healthcheck"
  pids[nakama]=${nodes[-1]} targets[nakama]="--port $port --cpu node=${nodes[-1]}"
}

# take_turn SERVER SHAPE FLAGS... prints one run's figures as JSON.
# shellcheck disable=SC2086 # The tables hold lists of words.
take_turn() {
  local load=("$work/mastermind" bench --work moves --moves-on-socket --json "${@:3}")
  [[ $1 != nakama ]] || load=("$work/nakama-load")
  kill -CONT ${pids[$1]}
  if ! "${load[@]}" ${targets[$1]} ${shapes[$2]} --cpu "database=${nodes[0]}" >"$work/report" 2>"$work/progress"; then
    cat "$work/progress" "$work/report" >&2
    exit 1
  fi
  kill -STOP ${pids[$1]}
  jq -c --arg server "$1" --arg shape "$2" '.[0] | .eachMove.cpuUs as $cpu | {
    $server, $shape, cpu: ($cpu | add), node: (($cpu | add) - $cpu.database), database: $cpu.database,
    bytes: .eachMove.bytes, p50: .rows[1].p50Ms, p99: .rows[1].p99Ms }' "$work/report"
}

# compare RIVAL BINARY FLAGS... prints each run, then the medians and their ratios.
# shellcheck disable=SC2086
compare() {
  local rival=$1 binary=$2 subscription=raceChanged shape round side
  shift 2
  for shape in ${SHAPES:=small crowd}; do [[ -v shapes[$shape] ]] || help; done
  [[ $rival != release ]] || subscription=raceUpdated
  [[ $* == *--subscription* ]] || set -- --subscription "$subscription" "$@"

  go build -o "$work/mastermind" ./cmd/mastermind
  start_postgres
  [[ ${NATS:-0} == 0 ]] || start_nats
  start_mastermind ours "$work/mastermind" ${nats_url:+--nats-url "$nats_url"}
  case $rival in
    nakama) start_nakama "$binary" ;;
    release) start_mastermind release "$binary" ;;
    single) NODES=1 start_mastermind single "$work/mastermind" ;;
  esac
  kill -STOP ${pids[*]}

  for shape in $SHAPES; do
    for ((round = 0; round < ${ROUNDS:-3}; round++)); do
      for side in ours $rival; do
        take_turn "$side" "$shape" "$@" >>"$work/runs"
        tail -n 1 "$work/runs" | jq -c 'map_values(if type == "number" then . * 100 | round / 100 else . end)' >&2
      done
    done
  done
  jq -rs '
    def median(f): map(f) | sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
    def hundredths: . * 100 | round / 100;
    group_by(.shape)[] | group_by(.server != "ours")
    | (.[] | "\(.[0].shape), \(.[0].server): \(median(.cpu) | round) µs of CPU a move (server \(median(.node) | round), "
        + "database \(median(.database) | round)), \(median(.bytes) | round) bytes; "
        + "a rival sees it in \(median(.p50) | hundredths) ms, p99 \(median(.p99) | hundredths) ms"),
      (select(length == 2) | "\(.[0][0].shape), ours against \(.[1][0].server): "
        + "CPU \((.[0] | median(.cpu)) / (.[1] | median(.cpu)) | hundredths), "
        + "the database alone \((.[0] | median(.database)) / (.[1] | median(.database)) | hundredths), "
        + "median delay \((.[0] | median(.p50)) / (.[1] | median(.p50)) | hundredths)")' "$work/runs"
}

# compare_solo BINARY plays solo games as fast as they go, in ROUNDS (20) short turns each.
# shellcheck disable=SC2086
compare_solo() {
  local round side
  go build -o "$work/mastermind" ./cmd/mastermind
  start_postgres
  start_mastermind ours "$work/mastermind"
  start_mastermind release "$1"
  kill -STOP ${pids[*]}
  for ((round = 0; round < ${ROUNDS:-20}; round++)); do
    for side in ours release; do
      kill -CONT ${pids[$side]}
      "$work/mastermind" bench --url "$(api "${side}1")" --work games --players 64 --duration 3s --json 2>/dev/null |
        jq '[.[0].rows[].perSecond] | add' >>"$work/$side.rates"
      sleep 1 # What it does a second after a game's end must not fall in the other's turn.
      kill -STOP ${pids[$side]}
    done
  done
  paste "$work/ours.rates" "$work/release.rates" | awk '
    { ours += $1; theirs += $2; ahead += ($1 > $2) }
    END { printf "%.0f starts and guesses a second against %.0f: %.2f times, and ahead in %d of %d turns\n", ours / NR, theirs / NR, ours / theirs, ahead, NR }'
}
