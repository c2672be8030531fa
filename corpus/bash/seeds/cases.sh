case $1 in esac
case "$1" in a) echo a;; b|c) echo other;; esac
case $mode in
  # the usual ones
  start | run)
    echo starting
    ;;
  (stop) echo stopping ;;
  "") ;;

  -h|\
  --help)
    echo usage; echo more ;&
  *.txt|[0-9]*)
    case $2
    in
      x) : ;;
    esac
    ;;&
  *)
    echo unknown
esac
