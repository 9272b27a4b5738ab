; Memory holds a mask at one bit a lane.
define void @store_words(ptr noalias %out, ptr noalias %in) {
  %lanes = load <32 x i32>, ptr %in, align 1
  %mask = icmp sgt <32 x i32> %lanes, zeroinitializer
  store <32 x i1> %mask, ptr %out, align 1
  ret void
}

define void @store_as_integer(ptr noalias %out, ptr noalias %in) {
  %lanes = load <256 x i8>, ptr %in, align 1
  %mask = icmp sgt <256 x i8> %lanes, zeroinitializer
  %bits = bitcast <256 x i1> %mask to i256
  store i256 %bits, ptr %out, align 1
  ret void
}

define i32 @odd_count(ptr %in) {
  %lanes = load <13 x i8>, ptr %in, align 1
  %mask = icmp sgt <13 x i8> %lanes, zeroinitializer
  %bits = bitcast <13 x i1> %mask to i13
  %word = zext i13 %bits to i32
  ret i32 %word
}

define void @load(ptr noalias %out, ptr noalias %in, ptr noalias %bits) {
  %lanes = load <128 x i16>, ptr %in, align 1
  %mask = load <128 x i1>, ptr %bits, align 1
  %kept = select <128 x i1> %mask, <128 x i16> %lanes, <128 x i16> zeroinitializer
  store <128 x i16> %kept, ptr %out, align 1
  ret void
}
