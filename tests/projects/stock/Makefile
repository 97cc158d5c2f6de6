all:
	mkdir -p build
	cp limits_made.h.in build/limits_made.h
	cp capacity.cpp.in build/capacity.cpp
	echo '-std=c++17 -Iinclude -Ibuild -include pch/common.h' >build/flags.rsp
	$(CC) -c src/checksum.c -o build/checksum.o
	$(CXX) @build/flags.rsp -c build/capacity.cpp -o build/capacity.o
	$(CXX) @build/flags.rsp -MD -c src/shelf.cpp -o build/shelf.o
	cd src && $(CXX) -std=c++17 -I../include -I../build -include ../pch/common.h '-DGREETING="good day"' \
		-c 'café order.cpp' -o ../build/order.o
