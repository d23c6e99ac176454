# What the docs name exists, and the commands of the README and the guide do what they say.
source "$(dirname "$0")/../lib.sh"

pip_install 'markdown-it-py>=4,<5'
type_check_python .ci/docs/*.py
python .ci/docs/check_references.py

apt_install stockfish g++ nlohmann-json3-dev
conda_install grpcurl
pip_install nchess==1.3.1
PATH=$(dirname "$ARBITER"):$PATH python .ci/docs/run_commands.py README.md docs/guide.md
