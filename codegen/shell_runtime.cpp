#include "codegen/shell_runtime.hpp"

namespace optempo {
namespace {

constexpr std::string_view kRuntime = R"sh(usage() {
  printf '%s\n' "usage: $0 [--dry-run] [--speed FACTOR]" \
    '  --dry-run       print each command with its time in seconds; run nothing' \
    '  --speed FACTOR  run FACTOR times as fast, such as 60 or 0.5'
}

refuse() {
  printf '%s: %s\n' "$0" "$1" >&2
  usage >&2
  exit 2
}

# Sets _speed to the factor in thousandths.
set_speed() {
  case $1 in
    '' | *[!0-9.]* | *.*.* | *.????*) refuse '--speed takes a number with at most 3 decimals' ;;
    *.*) _decimals=${1#*.}000 ;;
    *) _decimals=000 ;;
  esac
  _speed=${1%.*}${_decimals%"${_decimals#???}"}
  _speed=${_speed#"${_speed%%[!0]*}"}
  if [ -z "$_speed" ] || [ ${#_speed} -gt 15 ]; then
    refuse '--speed must be above 0 and below 1000000000000'
  fi
}

# Sets _now, in milliseconds. The uptime comes first, since it does not jump when the date is set.
read_clock() {
  if [ -r /proc/uptime ]; then
    read -r _now _ </proc/uptime
    _now=$((${_now%.*} * 1000 + 1${_now#*.} * 10 - 1000))
    return
  fi
  _now=$(date +%s.%N)
  case $_now in
    *.[0-9]????????) _now=$((${_now%.*} * 1000 + 1${_now#*.} / 1000000 - 1000)) ;;
    *) _now=$((${_now%.*} * 1000)) ;;
  esac
}

# Sets _seconds to the given milliseconds as a decimal.
to_seconds() {
  _seconds=$(($1 % 1000 + 1000))
  _seconds=$(($1 / 1000)).${_seconds#1}
}

# The shell acts on a signal at once only while it is in `wait`, so nothing runs in the foreground.
await() {
  "$@" </dev/null &
  wait "$!"
  _result=$?
  _reaped=$!
  return "$_result"
}

# Waits until the given offset from the start, so that a slow command delays no later one for good.
at() {
  _due=$(($1 * 1000 / _speed))
  [ -z "$_dry_run" ] || return 0
  while read_clock && _left=$((_start + _due - _now)) && [ "$_left" -gt 0 ]; do
    # Short sleeps keep the plan on time after the machine has been suspended.
    [ "$_left" -le 10000 ] || _left=10000
    to_seconds "$_left"
    [ -n "$_fine_sleep" ] || _seconds=$(((_left + 999) / 1000))
    await sleep "$_seconds" || stop 1 'sleep failed'
  done
}

show() {
  printf '%s  %s' "$1" "$2"
  shift 2
  [ $# -eq 0 ] || printf '  # with'
  for _argument do printf ' [%s]' "$_argument"; done
  printf '\n'
}

run() {
  if [ -n "$_dry_run" ]; then
    to_seconds "$_due"
    show "$_seconds" "$@"
    return
  fi
  _command=$1
  shift
  # In a session of its own, a command can be ended together with all that it has started.
  await ${_setsid:+"$_setsid"} sh -c -- "$_command" sh "$@" ||
    stop 1 "a command failed with status $?: $_command"
}

rescue() {
  _command=$1
  shift
  sh -c -- "$_command" sh "$@" </dev/null ||
    printf '%s: a safe-state command failed: %s\n' "$0" "$_command" >&2
}

# Ends whatever is running, so that it cannot undo the safe state, and exits with the given status.
stop() {
  trap '' INT TERM HUP QUIT PIPE
  if [ "${!:-}" != "$_reaped" ]; then
    kill -s TERM -- "-$!" 2>/dev/null || kill -s TERM "$!" 2>/dev/null
  fi
  printf '%s: %s\n' "$0" "$2" >&2
  safe_state
  exit "$1"
}

_dry_run='' _speed=1000 _due=0 _reaped='' _fine_sleep='' _setsid=''
while [ $# -gt 0 ]; do
  case $1 in
    --dry-run) _dry_run=yes ;;
    --speed)
      set_speed "${2-}"
      shift
      ;;
    --speed=*) set_speed "${1#*=}" ;;
    -h | --help)
      usage
      exit 0
      ;;
    *) refuse "unknown option: $1" ;;
  esac
  shift
done

if [ -z "$_dry_run" ]; then
  if sleep 0.001 2>/dev/null; then _fine_sleep=yes; fi
  _setsid=$(command -v setsid)
  trap 'stop 129 "hung up"' HUP
  trap 'stop 130 interrupted' INT
  trap 'stop 131 quit' QUIT
  trap 'stop 143 terminated' TERM
fi
read_clock
_start=$_now
plan
)sh";

}  // namespace

std::string_view shell_runtime() { return kRuntime; }

}  // namespace optempo
