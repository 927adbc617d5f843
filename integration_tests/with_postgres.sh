#!/usr/bin/env bash
# Runs a command beside a Postgres server of its own, which listens only on a socket and is stopped afterwards.
# Usage: with_postgres.sh FOLDER_OF_INITDB COMMAND...
set -euo pipefail
programs=$1
shift

folder=$(mktemp -d)
as_owner=()
if [ "$(id -u)" = 0 ]; then
    # Postgres will not run as root.
    chown nobody "$folder"
    as_owner=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
server() { (cd "$folder" && "${as_owner[@]}" "$programs/$1" "${@:2}"); }
trap 'server pg_ctl --pgdata data --mode immediate --silent stop || true; rm -rf "$folder"' EXIT

# Neither the order of text nor the zone is the plainest, so that a result that leans on them is wrong.
server initdb --pgdata data --username admin --auth trust --no-sync --encoding UTF8 \
    --locale C.UTF-8 --locale-provider icu --icu-locale en-US >/dev/null
server pg_ctl --pgdata data --log log --silent --wait start --options \
    "-c listen_addresses='' -k $folder -p 5432 -c fsync=off -c timezone=Asia/Kolkata"
# The tests' user is no superuser, and may not make functions.
server psql --host "$folder" --port 5432 --username admin --quiet template1 \
    --command 'create role winnow login createdb' --command 'revoke usage on language sql, plpgsql from public'

# pg_dump refuses a server that is newer than itself.
PATH=$programs:$PATH WINNOW_TEST_POSTGRES=$folder "$@"
