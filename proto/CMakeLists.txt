set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")

set(protos spar/v1/batch.proto spar/v1/coordinator.proto spar/v1/runs.proto)
set(outputs spar/v1/batch.pb spar/v1/batch.grpc.pb spar/v1/coordinator.pb
            spar/v1/coordinator.grpc.pb spar/v1/runs.pb spar/v1/runs.grpc.pb)
list(TRANSFORM outputs PREPEND "${generated}/")
list(TRANSFORM outputs APPEND .cc OUTPUT_VARIABLE sources)
list(TRANSFORM outputs APPEND .h OUTPUT_VARIABLE headers)

add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc --proto_path=. --cpp_out=${generated} --grpc_out=${generated}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${protos}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${protos}
  VERBATIM)

add_library(spar_proto STATIC ${sources})
target_link_libraries(spar_proto PUBLIC absl::synchronization gRPC::grpc++ protobuf::libprotobuf)
