# Part of damier.
complete -c damier-setup -l prefix -r -F -d 'use DIR/share, not the share beside this tool'\''s bin'
complete -c damier-setup -l uninstall -d 'remove the files instead'
complete -c damier-setup -s h -l help -d 'print this help'
complete -c damier-setup -l version -d 'print the version'
