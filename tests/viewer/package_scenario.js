// What a user does with the page of a package.
