package main

func Example() {
	main()
	// Output: James Cameron directed Titanic.
}
