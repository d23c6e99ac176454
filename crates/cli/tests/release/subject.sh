# `sh subject.sh FAULT...` is a subject of the lines protocol: `arbiter subject`, with faults edited
# into its replies. It always writes a queen's promotion as `e7e8Q`, which is a convention.
edits='s/\("[a-h][27][a-h][18]\)q"/\1Q"/g'
for fault; do
    case $fault in
        promotion) edit='s/"[a-h][27][a-h][18]b",//g' ;;
        repetition) edit='s/"threefold":true/"threefold":false/' ;;
        san) edit='s/"O-O"/"0-0"/' ;;
        refusal) edit='s/.*"stalemate":true.*/{"error":"no moves"}/' ;;
    esac
    edits="$edits;$edit"
done
arbiter subject | sed -u "$edits"
