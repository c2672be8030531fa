cat <<A | tr a b | sort >out
one
A
sort <<"B" 2>&1 || echo failed
`two` \
B
cat <<\C
C
echo "$(cat <<-'D'
	three )
	D
)" after
diff <(cat <<E
four
E
) file
while read -r a; do :; done <<F
five \
  six \$x `date` $((1+2))

F
if cat <<G
seven
G
then :; fi
case $1 in
  a) cat <<-H
		${x:-$(echo a|cat)}
	H
  ;;
esac
f() { cat 3<<'END TEXT'
  END TEXT
END TEXT
}
(cat <<I
eight
I
) | wc
echo a | cat >out <<J &&
nine
J
  echo done
