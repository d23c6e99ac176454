#!/usr/bin/env bash
# Checks the audit against games that python-chess writes.
source "$(dirname "$0")/../lib.sh"

pip_install chess==2.0.0
python benchmarks/audit/cross_check.py "$ARBITER"
