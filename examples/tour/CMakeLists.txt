cmake_minimum_required(VERSION 3.25)
project(Tour LANGUAGES CXX)

find_package(Longrun 0.1 REQUIRED)

add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE longrun::games)
