cat <<EOF
plain $name and ${other:-x}
  then $(echo inner) too
EOF
cat << 'RAW' >/dev/null
nothing $expands # here
RAW
show() {
	cat <<-END | sort
		indented $1
	END
}
if true; then
  cat <<EOF && echo after
text
EOF
fi
text=$(cat <<EOF
captured
EOF
)
