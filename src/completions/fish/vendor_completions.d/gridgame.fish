# Part of damier.
complete -c gridgame -l mark -x -d 'what to put at each place (default X)'
complete -c gridgame -l base -x -a '0 1' -d 'the number of the first row and column (default 0)'
complete -c gridgame -l xy -d 'put the column before the row'
complete -c gridgame -s h -l help -d 'print this help'
complete -c gridgame -l version -d 'print the version'
