# Turns text files into headers: data/verbs.txt becomes <embedded/verbs.h>, which defines the
# NUL-terminated `static const char nl_embedded_verbs[]`.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(WRITE ${OUTPUT} "static const char nl_embedded_${NAME}[] = \"${bytes}\";\n")
  return()
endif()

function(embed_texts result)
  foreach(input ${ARGN})
    cmake_path(GET input STEM name)
    set(output ${PROJECT_BINARY_DIR}/generated/embedded/${name}.h)
    add_custom_command(OUTPUT ${output} DEPENDS ${input} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -DNAME=${name}
                               -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    list(APPEND outputs ${output})
  endforeach()
  set(${result} ${outputs} PARENT_SCOPE)
endfunction()
