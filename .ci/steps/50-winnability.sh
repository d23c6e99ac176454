# The winnability benchmark's peer still builds. The comparison takes minutes; see docs/benchmarks.md.
source "$(dirname "$0")/../lib.sh"

lint_workspace benchmarks/winnability
