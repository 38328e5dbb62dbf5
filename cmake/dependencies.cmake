# Highway is the library's one dependency.
find_package(hwy REQUIRED)
