#!/bin/sh
# as_repository.sh FOLDER: makes a bare repository there, whose branch main is the working tree.
set -eu
git init --quiet --bare "$1"
GIT_WORK_TREE=$(cd "$(dirname "$0")/../.." && pwd)
export GIT_DIR="$1" GIT_WORK_TREE
cd "$GIT_WORK_TREE"
git symbolic-ref HEAD refs/heads/main
git add --all
git -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message 'The working tree'
