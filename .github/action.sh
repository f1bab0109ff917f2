#!/usr/bin/env bash
# The body of action.yml. It writes every report before it fails the step.
set -uo pipefail

check=(toolvet check)
[ -z "${INPUT_FAIL_ON:-}" ] || check+=("--fail-on=$INPUT_FAIL_ON")
[ -z "${INPUT_FAIL_UNDER:-}" ] || check+=("--fail-under=$INPUT_FAIL_UNDER")
[ -z "${INPUT_BASELINE:-}" ] || check+=("--baseline=$INPUT_BASELINE")
path=${INPUT_PATH:-.}

"${check[@]}" --format github -- "$path"
status=$?
[ "$status" != 2 ] || exit 2

# The same scan again: its verdict and its complaints are those of the first.
"${check[@]}" --format markdown -- "$path" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null

if [ -n "${INPUT_SARIF_FILE:-}" ]; then
  "${check[@]}" --format sarif "--output=$INPUT_SARIF_FILE" -- "$path"
  [ $? != 2 ] || status=2
fi

if [ -n "${INPUT_DIFF_BASE:-}" ]; then
  printf '\n# Changes to the tools\n\n' >>"$GITHUB_STEP_SUMMARY"
  toolvet diff --format markdown -- "$INPUT_DIFF_BASE" "$path" >>"$GITHUB_STEP_SUMMARY"
  changed=$?
  [ "$changed" != 1 ] || echo "::error title=toolvet::A change to the tools would break clients; the job summary lists it"
  # With 3 the base had no server yet, so nothing can have broken.
  [ "$status" != 0 ] || [ "$changed" = 3 ] || status=$changed
fi

exit "$status"
